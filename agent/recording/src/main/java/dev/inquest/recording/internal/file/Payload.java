package dev.inquest.recording.internal.file;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a variable-length record, and the frame that commits it.
 *
 * <pre>
 * 0 length u16   2 tag u16   4 CRC-32 of the fields, plus the tag   8 fields
 * </pre>
 *
 * The first eight bytes are stored last, in one store, so a record is whole or absent.
 */
public final class Payload {
  /** The bytes before the fields. */
  public static final int FRAME = 8;

  /** The most bytes that the fields may take. */
  public static final int MAX_LENGTH = 0xffff;

  private final int tag;
  private byte[] bytes = new byte[128];
  private int length;

  /** The tag, from 1 to 65,535, says what the fields mean. */
  public Payload(int tag) {
    this.tag = tag;
  }

  /** Appends a number, seven bits to a byte. */
  public Payload number(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
    return this;
  }

  /** Appends text as UTF-8, cut at a character to at most {@code maxBytes}. Null is empty. */
  public Payload text(@Nullable String value, int maxBytes) {
    String text = value == null ? "" : value.substring(0, Math.min(value.length(), maxBytes));
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    int count = Math.min(utf8.length, maxBytes);
    while (count < utf8.length && count > 0 && (utf8[count] & 0xc0) == 0x80) {
      count--;
    }
    number(count).reserve(count);
    System.arraycopy(utf8, 0, bytes, length, count);
    length += count;
    return this;
  }

  /** The bytes that the record takes, frame and padding included. */
  public int span() {
    return span(length);
  }

  static int span(int length) {
    return (FRAME + length + 7) & ~7;
  }

  /** Writes the record at an offset that is a multiple of eight, over whatever is there. */
  public void writeTo(ByteBuffer region, int at) {
    if (length > MAX_LENGTH) {
      throw new IllegalStateException("a record of " + length + " bytes is too long");
    }
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    Bytes.retract(region, at);
    region.put(at + FRAME, bytes, 0, length);
    Bytes.commit(region, at, (crc.getValue() + tag) << 32 | (long) tag << 16 | length);
  }

  private void reserve(int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + count));
    }
  }
}
