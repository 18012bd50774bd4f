package dev.inquest.analyzer.internal.pipeline;

import dev.inquest.analyzer.internal.detect.Detector;
import dev.inquest.analyzer.internal.detect.argument.ArgumentDetectors;
import dev.inquest.analyzer.internal.detect.binding.BindingDetectors;
import dev.inquest.analyzer.internal.detect.death.DeathDetectors;
import dev.inquest.analyzer.internal.detect.layout.LayoutDetectors;
import dev.inquest.analyzer.internal.detect.lifetime.LifetimeDetectors;
import dev.inquest.analyzer.internal.detect.log.LogDetectors;
import dev.inquest.analyzer.internal.detect.tracked.TrackedDetectors;
import java.util.List;
import java.util.stream.Stream;

/**
 * Every built-in detector. Of equal findings the earlier wins, so those from a log alone come last.
 */
final class Detectors {
  private Detectors() {}

  static List<Detector> all() {
    return Stream.of(
            LayoutDetectors.all(),
            BindingDetectors.all(),
            TrackedDetectors.all(),
            LifetimeDetectors.all(),
            ArgumentDetectors.all(),
            DeathDetectors.all(),
            LogDetectors.all())
        .flatMap(List::stream)
        .toList();
  }
}
