package dev.inquest.analyzer.internal.read.scan;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Picks values out of a line without regular expressions, which are too slow for triage. */
public final class Scan {
  private static final int MOST_HEX_DIGITS = 16;
  private static final int MOST_DECIMAL_DIGITS = 18;

  private Scan() {}

  /** The index just past the hex digits that start at {@code from}. */
  public static int hexEnd(String line, int from) {
    int end = from;
    while (end < line.length() && HexFormat.isHexDigit(line.charAt(end))) {
      end++;
    }
    return end;
  }

  public static int skipSpaces(String line, int from) {
    int end = from;
    while (end < line.length() && line.charAt(end) <= ' ') {
      end++;
    }
    return end;
  }

  public static int wordEnd(String line, int from) {
    int end = from;
    while (end < line.length() && line.charAt(end) > ' ') {
      end++;
    }
    return end;
  }

  /** The hex number at an index, with or without {@code 0x}. */
  public static @Nullable Long hex(String line, int at) {
    int from = line.startsWith("0x", at) ? at + 2 : at;
    int end = hexEnd(line, from);
    return end == from || end - from > MOST_HEX_DIGITS
        ? null
        : HexFormat.fromHexDigitsToLong(line, from, end);
  }

  /** The hex number that follows a marker. */
  public static @Nullable Long hexAfter(String line, String marker) {
    int at = line.indexOf(marker);
    return at < 0 ? null : hex(line, skipSpaces(line, at + marker.length()));
  }

  /** The number at an index: decimal, or hex after {@code 0x}. */
  public static @Nullable Long number(String line, int at) {
    if (line.startsWith("0x", at)) {
      return hex(line, at);
    }
    int end = at;
    while (end < line.length() && isDigit(line.charAt(end))) {
      end++;
    }
    return end == at || end - at > MOST_DECIMAL_DIGITS ? null : Long.parseLong(line, at, end, 10);
  }

  /** The number that follows a marker. */
  public static @Nullable Long numberAfter(String line, String marker) {
    int at = line.indexOf(marker);
    return at < 0 ? null : number(line, skipSpaces(line, at + marker.length()));
  }

  /** The stripped text between two markers, or null if either is missing. */
  public static @Nullable String between(String line, String open, String close) {
    int from = line.indexOf(open);
    int to = from < 0 ? -1 : line.indexOf(close, from + open.length());
    return to < 0 ? null : line.substring(from + open.length(), to).strip();
  }

  /** The stripped text that follows a marker. */
  public static @Nullable String after(String line, String marker) {
    int at = line.indexOf(marker);
    return at < 0 ? null : line.substring(at + marker.length()).strip();
  }

  /** The stripped text before a marker, or all of it. */
  public static String before(String line, String marker) {
    int at = line.indexOf(marker);
    return (at < 0 ? line : line.substring(0, at)).strip();
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
