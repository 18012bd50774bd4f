package dev.inquest.analyzer.internal.evidence;

import java.io.Serializable;

/** An input that could not be read, and why, in words for the user. */
public record Unreadable(String source, String reason) implements Serializable {
  @Override
  public String toString() {
    return source + ": " + reason;
  }
}
