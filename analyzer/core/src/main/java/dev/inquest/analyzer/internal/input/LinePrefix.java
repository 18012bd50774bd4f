package dev.inquest.analyzer.internal.input;

/**
 * What a log collector put before each line. It is learnt from one line, and known on the others by
 * its shape: the same punctuation around words and numbers that may differ.
 */
final class LinePrefix {
  private final String sample;
  private final int trailingBlanks;

  LinePrefix(String seen) {
    sample = seen.stripTrailing();
    trailingBlanks = seen.length() - sample.length();
  }

  /** How many characters of a line are prefix, or -1 if it has none of this shape. */
  int lengthIn(String line) {
    int at = 0;
    for (int i = 0; i < sample.length(); ) {
      char c = sample.charAt(i);
      if (Character.isWhitespace(c)) {
        i = skipBlanks(sample, i, sample.length());
        at = skipBlanks(line, at, line.length());
      } else if (Character.isLetterOrDigit(c)) {
        // Counters and levels are padded to a width.
        int word = skipBlanks(line, at, line.length());
        at = skipWord(line, word);
        if (at == word) {
          return -1;
        }
        i = skipWord(sample, i);
      } else {
        at = skipBlanks(line, at, line.length());
        if (at == line.length() || line.charAt(at) != c) {
          return -1;
        }
        at++;
        i++;
      }
    }
    return skipBlanks(line, at, trailingBlanks);
  }

  private static int skipBlanks(String text, int from, int most) {
    int at = from;
    while (at < text.length() && at - from < most && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /**
   * A dot within a word belongs to it, since a collector drops a fraction of a second that is zero.
   */
  private static int skipWord(String text, int from) {
    int at = from;
    while (at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at))
            || at > from
                && text.charAt(at) == '.'
                && at + 1 < text.length()
                && Character.isLetterOrDigit(text.charAt(at + 1)))) {
      at++;
    }
    return at;
  }
}
