package dev.inquest.analyzer.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a file's bytes into lines, whatever its encoding and line ends. */
public final class TextDecoder {
  private static final Charset WINDOWS = Charset.forName("windows-1252");
  private static final Pattern COLOURS = Pattern.compile("\033\\[[0-9;]*[mK]");

  private TextDecoder() {}

  /** Logs hold stray bytes, and a rotated one may start with zeros, so only a high share counts. */
  public static boolean isBinary(byte[] head) {
    int start = 0;
    while (start < head.length && head[start] == 0) {
      start++;
    }
    int controls = 0;
    for (int i = start; i < head.length; i++) {
      controls += head[i] >= 0 && head[i] < '\t' ? 1 : 0;
    }
    return controls * 16 > head.length - start && charsetOf(head).equals(UTF_8);
  }

  /** UTF-8 or UTF-16. A line that is no valid UTF-8 is read in the Western Windows code page. */
  public static List<String> lines(byte[] bytes) throws IOException {
    Charset charset = charsetOf(bytes);
    byte[] utf8 = charset.equals(UTF_8) ? bytes : new String(bytes, charset).getBytes(UTF_8);
    List<String> lines = new ArrayList<>();
    int start = 0;
    int bits = 0;
    boolean escapes = false;
    for (int i = 0; i <= utf8.length; i++) {
      int c = i < utf8.length ? utf8[i] : '\n';
      if (c > '\033') {
        continue;
      }
      bits |= c;
      escapes |= c == '\033' || c == 0;
      if (c == '\n' || c == '\r') {
        if (i - start > Limits.LINE_LENGTH) {
          throw new IOException(
              "line "
                  + (lines.size() + 1)
                  + " is longer than the limit of "
                  + Limits.LINE_LENGTH / Limits.MIB
                  + " MiB");
        }
        if (i < utf8.length || i > start) {
          lines.add(
              bits < 0 || escapes
                  ? cleaned(utf8, start, i)
                  : new String(utf8, start, i - start, StandardCharsets.ISO_8859_1));
        }
        i = endOfBreak(utf8, i);
        start = i + 1;
        bits = 0;
        escapes = false;
      }
    }
    return lines;
  }

  /** CR LF is one break, and so is the CR CR LF of a file converted twice. */
  private static int endOfBreak(byte[] text, int at) {
    int end = at;
    while (end < text.length && text[end] == '\r' && end - at < 2) {
      end++;
    }
    return end < text.length && text[end] == '\n' ? end : at;
  }

  private static String cleaned(byte[] text, int start, int end) {
    String line = new String(text, start, end - start, UTF_8);
    if (line.indexOf('\ufffd') >= 0) {
      line = new String(text, start, end - start, WINDOWS);
    }
    return COLOURS
        .matcher(line)
        .replaceAll("")
        .replace("\ufeff", "")
        .replace("\0", "")
        .replace('\u00a0', ' ');
  }

  private static Charset charsetOf(byte[] bytes) {
    int pairs = Math.min(bytes.length, 256) / 2;
    int little = 0;
    int big = 0;
    for (int i = 0; i < pairs; i++) {
      little += bytes[2 * i] >= '\t' && bytes[2 * i + 1] == 0 ? 1 : 0;
      big += bytes[2 * i] == 0 && bytes[2 * i + 1] >= '\t' ? 1 : 0;
    }
    int mark = pairs == 0 ? 0 : (bytes[0] & 0xff) << 8 | bytes[1] & 0xff;
    if (mark == 0xfffe || little * 4 > pairs * 3) {
      return StandardCharsets.UTF_16LE;
    }
    return mark == 0xfeff || big * 4 > pairs * 3 ? StandardCharsets.UTF_16BE : UTF_8;
  }
}
