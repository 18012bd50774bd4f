package dev.inquest.recording.internal.file;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads the fields of a {@link Payload} in order. Past the end, each is 0 or empty. */
public final class Fields {
  private final int tag;
  private final ByteBuffer bytes;

  private Fields(int tag, ByteBuffer bytes) {
    this.tag = tag;
    this.bytes = bytes;
  }

  /** The record at an offset, or null if none is there, or it is cut or damaged. */
  public static @Nullable Fields at(ByteBuffer region, int at) {
    if (at > region.limit() - Payload.FRAME) {
      return null;
    }
    long frame = region.getLong(at);
    int length = (int) frame & 0xffff;
    int tag = (int) frame >>> 16;
    int start = at + Payload.FRAME;
    if (tag == 0
        || length > region.limit() - start
        || Bytes.crc(region, start, length) + tag != (int) (frame >>> 32)) {
      return null;
    }
    return new Fields(tag, region.slice(start, length));
  }

  public int tag() {
    return tag;
  }

  /** The bytes that the record takes, frame and padding included. */
  public int span() {
    return Payload.span(bytes.limit());
  }

  public boolean hasMore() {
    return bytes.hasRemaining();
  }

  public long number() {
    long value = 0;
    for (int shift = 0; bytes.hasRemaining(); shift += 7) {
      byte next = bytes.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        break;
      }
    }
    return value;
  }

  public int integer() {
    return (int) number();
  }

  /** A count of the items that follow, each of which takes at least a byte. */
  public int count() {
    return (int) Math.max(0, Math.min(number(), bytes.remaining()));
  }

  /** A constant stored as its ordinal. */
  public <E> E oneOf(E[] constants) {
    return constants[Math.floorMod(number(), constants.length)];
  }

  public String text() {
    byte[] utf8 = new byte[count()];
    bytes.get(utf8);
    return new String(utf8, StandardCharsets.UTF_8);
  }

  /** Text, with null for the empty string. */
  public @Nullable String optionalText() {
    String text = text();
    return text.isEmpty() ? null : text;
  }
}
