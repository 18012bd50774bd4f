package dev.inquest.analyzer.internal.evidence;

/**
 * Where a fact was read.
 *
 * @param source the file, as the user would name it
 * @param line counted from 1, or 0 where the file has no lines
 */
public record Citation(String source, int line) {
  public static Citation of(String source) {
    return new Citation(source, 0);
  }

  @Override
  public String toString() {
    return line > 0 ? source + ":" + line : source;
  }
}
