package dev.inquest.analyzer.internal.detect.tracked;

import dev.inquest.analyzer.internal.detect.Detector;
import java.util.List;

/** The detectors for error objects and id counters. */
public final class TrackedDetectors {
  private TrackedDetectors() {}

  public static List<Detector> all() {
    return List.of(
        new ReleasedError(),
        new UninitializedMember(),
        new IdPastLimit(),
        new IdExhaustion(),
        new DroppedCause(),
        new LostError(),
        new LeakedError());
  }
}
