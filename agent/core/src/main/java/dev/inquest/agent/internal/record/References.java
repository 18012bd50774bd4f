package dev.inquest.agent.internal.record;

import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.recording.internal.model.Kind;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** Reduces references to numbers, without reading their contents or calling their methods. */
public final class References {
  private volatile @Nullable PointerReader pointers;

  References() {}

  /** Sets what reads the objects that are passed as pointers or as numbers. */
  public void readPointersWith(PointerReader reader) {
    pointers = reader;
  }

  /** A buffer's capacity in bytes. */
  public static long bytes(Buffer buffer) {
    long capacity = buffer.capacity();
    if (buffer instanceof ByteBuffer) {
      return capacity;
    }
    if (buffer instanceof LongBuffer || buffer instanceof DoubleBuffer) {
      return capacity * Long.BYTES;
    }
    boolean narrow = buffer instanceof ShortBuffer || buffer instanceof CharBuffer;
    return capacity * (narrow ? Short.BYTES : Integer.BYTES);
  }

  /** The first word that {@link Kind} gives a value. */
  static long firstWord(Kind kind, long bits, long size) {
    return kind == Kind.ARRAY || kind == Kind.STRING ? size + 1 : bits;
  }

  long bits(Kind kind, @Nullable Object value) {
    if (value == null) {
      return 0;
    }
    if (kind == Kind.OBJECT || kind == Kind.ARRAY || kind == Kind.STRING) {
      return 1;
    }
    if (value instanceof Buffer buffer) {
      return Jdk.address(buffer);
    }
    PointerReader reader = pointers;
    return reader == null ? 1 : reader.address(value);
  }

  long size(Kind kind, @Nullable Object value) {
    if (value == null || kind == Kind.OBJECT) {
      return -1;
    }
    if (value instanceof byte[] bytes) {
      return bytes.length;
    }
    if (value instanceof String text) {
      return text.length();
    }
    if (value instanceof Buffer buffer) {
      return bytes(buffer);
    }
    if (kind == Kind.ARRAY && value.getClass().isArray()) {
      return Array.getLength(value);
    }
    PointerReader reader = pointers;
    long size = reader == null ? -1 : reader.size(value);
    return kind == Kind.STRING ? Math.max(0, size) : size;
  }
}
