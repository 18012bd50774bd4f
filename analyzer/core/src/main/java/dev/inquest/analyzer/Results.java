package dev.inquest.analyzer;

import java.util.List;

/**
 * What was found in some inputs.
 *
 * @param <T> the kind of result
 * @param found the results
 * @param unreadable for each input that could not be read, its name and the cause
 */
public record Results<T>(List<T> found, List<String> unreadable) {
  /** Copies both lists. */
  public Results {
    found = List.copyOf(found);
    unreadable = List.copyOf(unreadable);
  }
}
