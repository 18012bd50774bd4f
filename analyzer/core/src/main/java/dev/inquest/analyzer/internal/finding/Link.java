package dev.inquest.analyzer.internal.finding;

/** What a detector found between its finding and the death. The ranker draws the conclusion. */
public enum Link {
  /** An earlier mistake that led to the death, such as the release in a use after free. */
  ORIGIN,
  /** How the process died, which a deeper mistake may explain, such as a null argument. */
  MECHANISM,
  /** Real, but nothing ties it to the death: a hazard. */
  NONE
}
