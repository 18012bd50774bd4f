package dev.inquest.analyzer.internal.finding;

import org.jspecify.annotations.Nullable;

/**
 * One place in source.
 *
 * @param name a method, function, class or type
 * @param line counted from 1, or 0 if unknown
 */
public record Culprit(String name, @Nullable String file, int line) {
  public static Culprit named(String name) {
    return new Culprit(name, null, 0);
  }

  @Override
  public String toString() {
    return file == null ? name : name + " (" + file + (line > 0 ? ":" + line : "") + ")";
  }
}
