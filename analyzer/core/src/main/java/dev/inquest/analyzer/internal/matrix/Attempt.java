package dev.inquest.analyzer.internal.matrix;

import dev.inquest.analyzer.internal.finding.Finding;
import org.jspecify.annotations.Nullable;

/**
 * One run of the command.
 *
 * @param symptom how it failed, in a word or two; empty if it did not
 * @param status null if it never started
 * @param cause why a JVM died, if the evidence says
 * @param evidence the folder with its output, recordings and crash logs
 */
public record Attempt(
    Outcome outcome,
    String symptom,
    @Nullable Integer status,
    @Nullable Finding cause,
    String evidence) {
  /** A run that says nothing about its versions is not run: it skipped itself, or never began. */
  public enum Outcome {
    PASSED,
    FAILED,
    NOT_RUN
  }
}
