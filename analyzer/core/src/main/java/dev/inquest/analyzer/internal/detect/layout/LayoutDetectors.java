package dev.inquest.analyzer.internal.detect.layout;

import dev.inquest.analyzer.internal.detect.Detector;
import java.util.List;

/** The detectors that compare the process's libraries with each other. */
public final class LayoutDetectors {
  private LayoutDetectors() {}

  public static List<Detector> all() {
    return List.of(new LayoutMismatchDetector());
  }
}
