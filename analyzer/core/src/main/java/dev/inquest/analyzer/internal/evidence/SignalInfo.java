package dev.inquest.analyzer.internal.evidence;

import org.jspecify.annotations.Nullable;

/**
 * What the operating system said about a signal or exception.
 *
 * @param code the name of {@code si_code}, such as {@code SEGV_MAPERR} or {@code SI_KERNEL}
 * @param address the reported address, which is often not the one that was touched
 * @param access known on Windows, and from an AArch64 syndrome register
 * @param sender the pid that sent the signal, if it was sent and not raised by a fault
 */
public record SignalInfo(
    @Nullable String code,
    @Nullable Long address,
    Fault.@Nullable Access access,
    @Nullable Long sender,
    Citation at) {
  /** Whether a process sent the signal, so that no instruction is at fault. */
  public boolean wasSent() {
    return sender != null
        || "SI_USER".equals(code)
        || "SI_TKILL".equals(code)
        || "SI_QUEUE".equals(code);
  }
}
