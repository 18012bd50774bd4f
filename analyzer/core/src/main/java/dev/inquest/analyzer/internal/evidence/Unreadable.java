package dev.inquest.analyzer.internal.evidence;

/** An input that could not be read, and why, in words for the user. */
public record Unreadable(String source, String reason) {
  @Override
  public String toString() {
    return source + ": " + reason;
  }
}
