package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the memory access that killed a process. */
public final class Faults {
  private Faults() {}

  /** The failed access, or null if the process did not die of one. */
  public static @Nullable Fault resolve(CrashLog log) {
    SignalInfo signal = log.signal();
    if (signal == null || signal.wasSent()) {
      return null;
    }
    return new Fault(
        signal.address(),
        null,
        null,
        AddressClass.UNKNOWN,
        null,
        null,
        null,
        null,
        null,
        List.of());
  }
}
