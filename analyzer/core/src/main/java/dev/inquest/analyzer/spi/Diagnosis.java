package dev.inquest.analyzer.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mistake, with the evidence for it.
 *
 * @param kind its name in reports, such as {@code use-after-free}
 * @param summary the verdict, in one sentence
 * @param culprit the one place that a person would open to fix it, or null
 * @param evidence at least one cited claim
 * @param fix what to change
 */
public record Diagnosis(
    String kind,
    Certainty confidence,
    String summary,
    @Nullable String culprit,
    List<Evidence> evidence,
    String fix) {
  /** Refuses a diagnosis that cites nothing. */
  public Diagnosis {
    evidence = List.copyOf(evidence);
    if (evidence.isEmpty()) {
      throw new IllegalArgumentException("a diagnosis of kind " + kind + " cites no evidence");
    }
  }

  /** How sure a diagnosis is. */
  public enum Certainty {
    /** Recorded facts link the mistake to this death. */
    PROVEN,
    /** The evidence fits this cause and no other known one. */
    LIKELY,
    /** The evidence fits this cause among others. */
    POSSIBLE
  }

  /**
   * One sentence of evidence.
   *
   * @param source the file that supports it
   * @param line where in that file, counted from 1, or 0
   */
  public record Evidence(String claim, String source, int line) {}
}
