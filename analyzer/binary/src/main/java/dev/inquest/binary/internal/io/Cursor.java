package dev.inquest.binary.internal.io;

import dev.inquest.binary.internal.model.BinaryException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** A position in some bytes of a binary. Reading outside them says which part is damaged. */
public final class Cursor {
  private static final int MOST_STRING_BYTES = 1 << 20;

  private final ByteBuffer bytes;
  private final String source;
  private final String part;
  private int position;

  /** The buffer's byte order applies. {@code part} names the bytes in messages. */
  public Cursor(ByteBuffer bytes, String source, String part) {
    this.bytes = bytes;
    this.source = source;
    this.part = part;
  }

  /** Another cursor over the same bytes. */
  public Cursor at(long offset) {
    return new Cursor(bytes, source, part).seek(offset);
  }

  /** A cursor over some of the bytes. */
  public Cursor slice(long offset, long length, String name) {
    if (offset < 0 || length < 0 || offset > bytes.limit() - length) {
      throw BinaryException.damaged(source, name + " lies past the end of " + part);
    }
    return over(bytes.slice((int) offset, (int) length), name);
  }

  /** A cursor over other bytes of the same binary, in the same byte order. */
  public Cursor over(ByteBuffer other, String name) {
    return new Cursor(other.order(bytes.order()), source, name);
  }

  public ByteBuffer buffer() {
    return bytes.duplicate().order(bytes.order());
  }

  public String source() {
    return source;
  }

  public int size() {
    return bytes.limit();
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return bytes.limit() - position;
  }

  public Cursor seek(long offset) {
    if (offset < 0 || offset > bytes.limit()) {
      throw damaged("an offset points outside");
    }
    position = (int) offset;
    return this;
  }

  public Cursor skip(long count) {
    take(count);
    return this;
  }

  public int u8() {
    return bytes.get(take(1)) & 0xff;
  }

  public int u16() {
    return bytes.getShort(take(2)) & 0xffff;
  }

  public long u32() {
    return bytes.getInt(take(4)) & 0xffffffffL;
  }

  public long u64() {
    return bytes.getLong(take(8));
  }

  public long unsigned(int size) {
    return switch (size) {
      case 1 -> u8();
      case 2 -> u16();
      case 3 -> bytes.order() == ByteOrder.BIG_ENDIAN ? u16() << 8 | u8() : u16() | u8() << 16;
      case 4 -> u32();
      case 8 -> u64();
      default -> throw damaged("a number of " + size + " bytes in");
    };
  }

  public long uleb() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = u8();
      value |= shift < Long.SIZE ? (long) (next & 0x7f) << shift : 0;
      if (next < 0x80) {
        return value;
      }
    }
  }

  public long sleb() {
    int start = position;
    long value = uleb();
    long unused = Long.SIZE - 7L * (position - start);
    return unused > 0 ? value << unused >> unused : value;
  }

  public byte[] bytes(long count) {
    int start = take(count);
    byte[] copy = new byte[(int) count];
    bytes.get(start, copy);
    return copy;
  }

  /** A NUL-terminated UTF-8 string. */
  public String string() {
    int start = position;
    byte[] text = new byte[skipString().position - start - 1];
    bytes.get(start, text);
    return new String(text, StandardCharsets.UTF_8);
  }

  public Cursor skipString() {
    int end = (int) Math.min(bytes.limit(), (long) position + MOST_STRING_BYTES);
    for (int i = position; i < end; i++) {
      if (bytes.get(i) == 0) {
        position = i + 1;
        return this;
      }
    }
    throw damaged("a string has no end in");
  }

  /** A string padded with NUL to a fixed length. */
  public String fixedString(int length) {
    String padded = new String(bytes(length), StandardCharsets.UTF_8);
    int end = padded.indexOf(0);
    return end < 0 ? padded : padded.substring(0, end);
  }

  /** An error whose detail ends with the name of these bytes. */
  public BinaryException damaged(String detail) {
    return BinaryException.damaged(source, detail + " " + part);
  }

  private int take(long count) {
    int start = position;
    if (count < 0 || count > bytes.limit() - start) {
      throw damaged("data runs past the end of");
    }
    position = start + (int) count;
    return start;
  }
}
