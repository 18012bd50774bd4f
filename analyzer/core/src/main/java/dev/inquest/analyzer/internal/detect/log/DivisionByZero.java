package dev.inquest.analyzer.internal.detect.log;

import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import org.jspecify.annotations.Nullable;

/** x86 traps an integer division by zero, and only Java code gets an exception for it. */
final class DivisionByZero implements LogDetector {
  @Override
  public @Nullable Finding examine(LoggedCrash crash) {
    SignalInfo signal = crash.log().signal();
    boolean divided =
        crash.isSignal("EXCEPTION_INT_DIVIDE_BY_ZERO")
            || (signal != null && "FPE_INTDIV".equals(signal.code()));
    if (!divided) {
      return null;
    }
    return Finding.of("division-by-zero", Confidence.LIKELY, Link.MECHANISM)
        .culprit(crash.nativeCode())
        .because(
            "The processor trapped an integer division.",
            signal == null ? crash.death().at() : signal.at())
        .conclude(
            crash.site() + " divided an integer by zero, or the smallest integer by -1.",
            "Check the call's arguments for an empty size or count, and guard the division.");
  }
}
