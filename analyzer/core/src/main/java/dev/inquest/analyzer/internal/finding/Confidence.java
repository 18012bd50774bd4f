package dev.inquest.analyzer.internal.finding;

/** How sure a finding is, strongest first. */
public enum Confidence {
  /** Recorded facts link the mistake to this death. */
  PROVEN,
  /** The evidence fits this cause and no other known one. */
  LIKELY,
  POSSIBLE
}
