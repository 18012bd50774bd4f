package dev.inquest.analyzer.internal.evidence;

import java.util.Collection;
import java.util.Locale;

/** The spellings that every report shares. */
public final class Words {
  private static final int MOST_NAMED = 5;

  private Words() {}

  public static String hex(long value) {
    return "0x" + Long.toHexString(value);
  }

  /** {@code OUT_OF_MEMORY} is {@code out-of-memory}. */
  public static String label(Enum<?> constant) {
    return lower(constant).replace('_', '-');
  }

  /** {@code OUT_OF_MEMORY} is {@code out of memory}. */
  public static String spoken(Enum<?> constant) {
    return lower(constant).replace('_', ' ');
  }

  public static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** "1 crash", "2,048 ids". */
  public static String count(long number, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
  }

  public static String bytes(long number) {
    return count(number, "byte", "bytes");
  }

  /** The first few names, and how many more there are. */
  public static String some(Collection<String> names) {
    return some(names, MOST_NAMED);
  }

  /** "a, b and 3 more". */
  public static String some(Collection<String> names, int shown) {
    return String.join(", ", names.stream().limit(shown).toList())
        + (names.size() > shown ? " and " + (names.size() - shown) + " more" : "");
  }

  /** The last part of a path from any platform. */
  public static String fileName(String path) {
    int start = path.length();
    while (start > 0 && path.charAt(start - 1) != '/' && path.charAt(start - 1) != '\\') {
      start--;
    }
    return path.substring(start);
  }
}
