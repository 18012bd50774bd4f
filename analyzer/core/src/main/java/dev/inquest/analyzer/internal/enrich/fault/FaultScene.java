package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.Platform.Os;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import org.jspecify.annotations.Nullable;

/** The questions about a fault that both finding its address and classing it must ask. */
record FaultScene(CrashLog log, String signal, Citation at) {
  Addresses addresses() {
    return new Addresses(log.platform().arch());
  }

  @Nullable Long reported() {
    SignalInfo info = log.signal();
    return info == null ? null : info.address();
  }

  boolean hasCode(String code) {
    SignalInfo info = log.signal();
    return info != null && code.equals(info.code());
  }

  boolean isOn(Os os) {
    return log.platform().os() == os;
  }

  boolean isMemoryFault() {
    return switch (signal) {
      case "SIGSEGV",
          "SIGBUS",
          "EXCEPTION_ACCESS_VIOLATION",
          "EXCEPTION_IN_PAGE_ERROR",
          "EXCEPTION_GUARD_PAGE",
          "EXCEPTION_DATATYPE_MISALIGNMENT",
          "EXCEPTION_STACK_OVERFLOW" ->
          true;
      default -> false;
    };
  }

  /**
   * Whether the reported address is only a stand-in. An x86 general protection fault carries none,
   * so Linux and macOS say 0 and Windows says all ones.
   */
  boolean hidesAddress() {
    Long reported = reported();
    SignalInfo info = log.signal();
    if (reported == null || info == null) {
      return true;
    }
    if (isOn(Os.WINDOWS)) {
      return reported == -1 || (reported == 0xffff_ffffL && log.platform().arch() == Arch.X86);
    }
    return reported == 0
        && (hasCode("SI_KERNEL")
            || hasCode("EXC_I386_GPFLT")
            || (isOn(Os.MACOS) && info.code() == null));
  }

  @Nullable Mapping mapping(long address) {
    return addresses().isPlausible(address)
        ? log.memoryMap().find(addresses().untagged(address))
        : null;
  }
}
