package dev.inquest.analyzer.internal.bindings.compare;

/** How much a difference matters, worst first. */
public enum Severity {
  /** Wrong on this platform whatever the values are. */
  BREAKS,
  /** Wrong for some values, or on another platform. */
  DOUBTFUL,
  /** A legal spelling, which is kept only because a crash may show that it was not meant. */
  BENIGN
}
