package dev.inquest.analyzer.internal.detect.log;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import org.jspecify.annotations.Nullable;

/** The pointer lost its upper half on the way. Only a recording can say where. */
final class CutPointer implements LogDetector {
  @Override
  public @Nullable Finding examine(LoggedCrash crash) {
    Fault fault = crash.fault(AddressClass.TRUNCATED_32);
    if (fault == null) {
      return null;
    }
    return Finding.of("pointer-truncation", Confidence.POSSIBLE, Link.MECHANISM)
        .because(fault.evidence())
        .next(
            crash.isRecorded()
                ? "Compile the library with -Wall -Werror=implicit-function-declaration -Wpointer-to-int-cast."
                : NextSteps.RECORD)
        .conclude(
            crash.site() + " used a pointer that had been cut to 32 bits.",
            "Keep pointers in long, Pointer or MemorySegment: never in int, jint, or C's long on Windows.");
  }
}
