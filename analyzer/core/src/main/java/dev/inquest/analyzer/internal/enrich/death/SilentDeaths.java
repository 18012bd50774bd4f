package dev.inquest.analyzer.internal.enrich.death;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Remains;
import dev.inquest.analyzer.internal.evidence.RunOutcome;
import dev.inquest.recording.internal.lastwords.LastWords;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deaths with no log and no last words, known by an exit status or by a recording that stops. */
final class SilentDeaths {
  private static final int SIGNAL_BASE = 128;
  private static final List<String> LINUX_SIGNALS =
      List.of(
          ("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT"
                  + " STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
              .split(" "));
  private static final List<String> MACOS_SIGNALS =
      List.of("HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM".split(" "));
  private static final Set<String> FAULTS =
      Set.of("SIGILL", "SIGTRAP", "SIGABRT", "SIGBUS", "SIGFPE", "SIGSEGV", "SIGSYS");

  private SilentDeaths() {}

  static @Nullable Death find(Remains remains, LastWords words) {
    RecordedRun run = remains.recording();
    RunOutcome outcome = remains.outcome();
    if (words.vmEnded() || (run != null && run.recording().process().cleanExit())) {
      return null;
    }
    String signal = outcome == null ? null : signal(outcome.status().value(), run);
    if (outcome != null && signal != null) {
      return FAULTS.contains(signal)
          ? death(Death.Kind.SIGNAL, signal, null, outcome.status().at())
          : killed(signal, outcome);
    }
    if (run == null) {
      return null;
    }
    if (outcome != null && Objects.equals(outcome.identity().pid(), run.identity().pid())) {
      // Without the library, Runtime.halt looks the same but for the call that never returned.
      return run.recording().inFlight().isEmpty() && !words.full()
          ? null
          : death(
              Death.Kind.EXIT, null, "status " + outcome.status().value(), outcome.status().at());
    }
    return death(
        words.full() ? Death.Kind.KILLED : Death.Kind.OTHER,
        null,
        "the recording stops with no shutdown and no crash log, so the JVM was killed, died"
            + " without a word, or is still running",
        run.at());
  }

  private static Death killed(String signal, RunOutcome outcome) {
    Cited<Long> kills = outcome.outOfMemoryKills();
    if (!signal.equals("SIGKILL") || kills == null) {
      return death(Death.Kind.KILLED, signal, null, outcome.status().at());
    }
    String detail =
        kills.value() > 0
            ? "killed by the kernel for want of memory"
            : "killed by a process or a limit; its cgroup counts no out-of-memory kill";
    return death(Death.Kind.KILLED, signal, detail, kills.at());
  }

  private static @Nullable String signal(int status, @Nullable RecordedRun run) {
    Platform.Os os = run == null ? null : run.platform().os();
    List<String> names = os == Platform.Os.MACOS ? MACOS_SIGNALS : LINUX_SIGNALS;
    int number = status - SIGNAL_BASE;
    return os != Platform.Os.WINDOWS && number >= 1 && number <= names.size()
        ? "SIG" + names.get(number - 1)
        : null;
  }

  private static Death death(
      Death.Kind kind, @Nullable String signal, @Nullable String detail, Citation at) {
    return new Death(kind, signal, null, null, detail, at);
  }
}
