package dev.inquest.profiles.internal;

import java.util.ArrayList;
import java.util.List;

/** One line of a profile, split into words, without its comment. */
record Line(String source, int number, List<String> words) {
  private static final int MAX_QUOTED = 60;

  static Line split(String source, int number, String text) {
    List<String> words = new ArrayList<>();
    int start = -1;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ' ';
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        if (start >= 0) {
          words.add(text.substring(start, i));
        }
        start = -1;
      } else if (start < 0 && c == '#') {
        break;
      } else if (start < 0) {
        start = i;
      }
    }
    return new Line(source, number, words);
  }

  String keyword() {
    return words.get(0);
  }

  /** The word after the keyword. */
  String second(String expected) throws ProfileException {
    if (words.size() < 2) {
      throw mistake(quote(keyword()) + " needs " + expected);
    }
    return words.get(1);
  }

  List<String> from(int index) {
    return words.subList(Math.min(index, words.size()), words.size());
  }

  ProfileException mistake(String what) {
    return new ProfileException(source, number, what);
  }

  /** A word as an error message may show it: short, and harmless to a terminal. */
  static String quote(String word) {
    StringBuilder shown = new StringBuilder("'");
    for (int i = 0; i < Math.min(word.length(), MAX_QUOTED); i++) {
      shown.append(Character.isISOControl(word.charAt(i)) ? '?' : word.charAt(i));
    }
    return shown.append(word.length() > MAX_QUOTED ? "...'" : "'").toString();
  }
}
