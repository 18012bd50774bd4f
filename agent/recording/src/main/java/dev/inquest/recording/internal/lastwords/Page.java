package dev.inquest.recording.internal.lastwords;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One page of keyed lines. A line that does not parse counts as absent. */
final class Page {
  private final List<String> lines;

  /** Reads what there is of a page, in a region that may be cut short or damaged. */
  Page(ByteBuffer region, int at, int size) {
    int room = Math.min(size, region.limit() - at) - Integer.BYTES;
    byte[] text = new byte[room <= 0 ? 0 : Math.max(0, Math.min(room, region.getInt(at)))];
    if (text.length > 0) {
      region.get(at + Integer.BYTES, text);
    }
    String all = new String(text, StandardCharsets.UTF_8);
    lines = List.of(all.substring(0, all.lastIndexOf('\n') + 1).split("\n"));
  }

  /**
   * Parses every line with a key.
   *
   * @param count the number of fields after the key; the last may hold spaces
   */
  <T> List<T> all(String key, int count, Function<String[], T> parser) {
    List<T> values = new ArrayList<>();
    for (String line : lines) {
      T value = line.startsWith(key + " ") ? parse(line, key, count, parser) : null;
      if (value != null) {
        values.add(value);
      }
    }
    return List.copyOf(values);
  }

  <T> @Nullable T first(String key, int count, Function<String[], T> parser) {
    List<T> values = all(key, count, parser);
    return values.isEmpty() ? null : values.get(0);
  }

  @Nullable String text(String key) {
    return first(key, 1, fields -> fields[0]);
  }

  static long hex(String field) {
    return Long.parseUnsignedLong(field, 16);
  }

  private static <T> @Nullable T parse(
      String line, String key, int count, Function<String[], T> parser) {
    try {
      return parser.apply(line.substring(key.length() + 1).split(" ", count));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException damaged) {
      return null;
    }
  }
}
