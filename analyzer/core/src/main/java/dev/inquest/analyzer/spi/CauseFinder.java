package dev.inquest.analyzer.spi;

import java.util.List;

/**
 * A detector of your own, found through {@link java.util.ServiceLoader}. What it finds is ranked
 * with the built-in findings. It may be called from several threads at once.
 */
public interface CauseFinder {
  /** The causes that the evidence supports; usually none. */
  List<Diagnosis> causes(Crash crash);

  /** Mistakes that are real, but that nothing ties to the death. */
  default List<Diagnosis> hazards(Crash crash) {
    return List.of();
  }
}
