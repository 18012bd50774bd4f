package dev.inquest.analyzer.internal.read.core;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the signals that leave a core, and of their codes, on x86-64 and AArch64. */
final class LinuxSignals {
  private static final Map<Integer, String> NAMES =
      Map.of(
          3, "SIGQUIT", 4, "SIGILL", 5, "SIGTRAP", 6, "SIGABRT", 7, "SIGBUS", 8, "SIGFPE", 11,
          "SIGSEGV", 24, "SIGXCPU", 25, "SIGXFSZ", 31, "SIGSYS");
  private static final Map<Integer, String> GENERAL_CODES =
      Map.of(0, "SI_USER", -1, "SI_QUEUE", -6, "SI_TKILL", 0x80, "SI_KERNEL");
  private static final Map<String, List<String>> FAULT_CODES =
      Map.of(
          "SIGSEGV", List.of("SEGV_MAPERR", "SEGV_ACCERR"),
          "SIGBUS", List.of("BUS_ADRALN", "BUS_ADRERR", "BUS_OBJERR"),
          "SIGILL", List.of("ILL_ILLOPC", "ILL_ILLOPN"),
          "SIGFPE", List.of("FPE_INTDIV", "FPE_INTOVF"));

  private LinuxSignals() {}

  static String name(int signal) {
    return NAMES.getOrDefault(signal, "SIG" + signal);
  }

  static @Nullable String code(int signal, int code) {
    List<String> codes = FAULT_CODES.getOrDefault(name(signal), List.of());
    return code >= 1 && code <= codes.size() ? codes.get(code - 1) : GENERAL_CODES.get(code);
  }
}
