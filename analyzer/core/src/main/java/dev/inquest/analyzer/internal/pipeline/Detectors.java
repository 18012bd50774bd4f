package dev.inquest.analyzer.internal.pipeline;

import dev.inquest.analyzer.internal.detect.Detector;
import java.util.List;
import java.util.stream.Stream;

/** Every built-in detector, family by family. */
final class Detectors {
  private Detectors() {}

  static List<Detector> all() {
    return Stream.<List<Detector>>of().flatMap(List::stream).toList();
  }
}
