package dev.inquest.analyzer.internal.enrich.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The text that a pointer's bytes spell, in memory order.
 *
 * @param how the encoding, and what had to be set aside to read it
 */
record Spelling(String text, String how) {
  private static final String WORD_PUNCTUATION = " ._-/:;,=";

  /**
   * Reads a value as text. The fewer the characters, the more like a word they must look, since a
   * few bytes of any address may be printable.
   */
  static @Nullable Spelling of(long value) {
    byte[] bytes = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array();
    int length = 8 - Long.numberOfLeadingZeros(value) / 8;
    String latin = new String(bytes, 0, length, ISO_8859_1);
    if (isText(latin)) {
      return new Spelling(latin, "ASCII");
    }
    String wide = utf16(value);
    if (wide != null) {
      return new Spelling(wide, "UTF-16");
    }
    String multibyte = length < 6 ? null : utf8(bytes, length);
    if (multibyte != null) {
      return new Spelling(multibyte, "UTF-8");
    }
    return length < 7 ? null : damaged(latin);
  }

  private static @Nullable Spelling damaged(String latin) {
    String low = latin.substring(0, 7).replace("\0", "");
    if (latin.length() == 8 && latin.startsWith(low) && low.length() >= 6 && isWordy(low)) {
      return new Spelling(low, "ASCII, under a tag byte");
    }
    return isWordy(latin.substring(1))
        ? new Spelling(latin.substring(1), "ASCII, after a first byte that an offset has changed")
        : null;
  }

  private static boolean isText(String text) {
    if (text.length() >= 7) {
      return text.chars().allMatch(Spelling::isPrintable);
    }
    if (text.length() >= 5) {
      return isWordy(text.stripTrailing()) && text.chars().allMatch(Spelling::isPrintable);
    }
    // Four bytes are also a plausible address in a 32-bit process, and three an offset.
    return (text.length() >= 3 && isWord(text))
        || (text.length() == 4
            && text.chars().allMatch(c -> (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z')));
  }

  /** Letters in one case, or with a capital first. */
  private static boolean isWord(String text) {
    String tail = text.substring(1);
    return text.chars().allMatch(c -> c < 0x80 && Character.isLetter(c))
        && (tail.equals(tail.toLowerCase(Locale.ROOT))
            || text.equals(text.toUpperCase(Locale.ROOT)));
  }

  /** Printable, with at most one character that is unusual in names and paths. */
  private static boolean isWordy(String text) {
    long odd =
        text.chars()
            .filter(c -> !Character.isLetterOrDigit(c) && WORD_PUNCTUATION.indexOf(c) < 0)
            .count();
    return text.length() >= 4
        && text.chars().allMatch(Spelling::isPrintable)
        && odd <= (text.length() >= 6 ? 1 : 0);
  }

  private static boolean isPrintable(int c) {
    return (c >= ' ' && c <= '~') || c == '\t' || c == '\n' || c == '\r';
  }

  private static @Nullable String utf16(long value) {
    // A pointer read from an odd address, or from big-endian text, has its zeros first.
    long units = (value & 0x00ff_00ff_00ff_00ffL) == 0 && value >>> 40 != 0 ? value >>> 8 : value;
    StringBuilder text = new StringBuilder();
    for (; units != 0; units >>>= 16) {
      text.append((char) units);
    }
    String decoded = text.toString();
    if (decoded.length() == 2) {
      return isWord(decoded) ? decoded : null;
    }
    boolean latin =
        decoded.chars().allMatch(c -> isPrintable(c) || (c < 0x100 && Character.isLetter(c)))
            && decoded.chars().filter(c -> c >= 0x80).count() <= 1;
    return decoded.length() > 2 && (latin || isOneAlphabet(decoded)) ? decoded : null;
  }

  /** Greek to Arabic, or kana. Chinese takes a third of all values, so it cannot be told. */
  private static boolean isOneAlphabet(String text) {
    int page = text.charAt(0) >> 8;
    return text.length() == 4
        && ((page >= 0x03 && page <= 0x06) || page == 0x30)
        && text.chars().allMatch(c -> c == ' ' || (c >> 8 == page && Character.isLetter(c)));
  }

  /** The eight bytes may begin and end inside a character. */
  private static @Nullable String utf8(byte[] bytes, int length) {
    int start = 0;
    while (start < 2 && (bytes[start] & 0xc0) == 0x80) {
      start++;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes, start, length - start);
    CharBuffer out = CharBuffer.allocate(length);
    if (UTF_8.newDecoder().decode(in, out, length < 8).isError()) {
      return null;
    }
    String text = out.flip().toString();
    int decodedBytes = in.position() - start;
    boolean readable = text.codePoints().allMatch(c -> isPrintable(c) || isCommon(c));
    return readable && decodedBytes >= 6 && text.length() < decodedBytes ? text : null;
  }

  private static boolean isCommon(int codePoint) {
    return switch (Character.UnicodeScript.of(codePoint)) {
      case LATIN -> codePoint < 0x180 || codePoint >= 0x1e00;
      case GREEK, CYRILLIC, HEBREW, ARABIC, DEVANAGARI, THAI, HAN, HIRAGANA, KATAKANA, HANGUL ->
          true;
      case COMMON -> codePoint >= 0x2010;
      default -> false;
    };
  }
}
