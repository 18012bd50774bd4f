package dev.inquest.analyzer.internal.pipeline;

import dev.inquest.analyzer.internal.detect.Detector;
import dev.inquest.analyzer.internal.detect.argument.ArgumentDetectors;
import dev.inquest.analyzer.internal.detect.log.LogDetectors;
import dev.inquest.analyzer.internal.detect.tracked.TrackedDetectors;
import java.util.List;
import java.util.stream.Stream;

/** Every built-in detector, family by family. */
final class Detectors {
  private Detectors() {}

  static List<Detector> all() {
    return Stream.of(ArgumentDetectors.all(), TrackedDetectors.all(), LogDetectors.all())
        .flatMap(List::stream)
        .toList();
  }
}
