package dev.inquest.analyzer.internal.evidence;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of the dead process's memory: the bytes around the program counter, or a stack's top. */
public final class MemoryDump {
  private final long start;
  private final byte[] bytes;
  private final Citation at;

  public MemoryDump(long start, byte[] bytes, Citation at) {
    this.start = start;
    this.bytes = bytes.clone();
    this.at = at;
  }

  public long start() {
    return start;
  }

  public long end() {
    return start + bytes.length;
  }

  public Citation at() {
    return at;
  }

  public boolean contains(long address) {
    return Long.compareUnsigned(address - start, bytes.length) < 0;
  }

  /** The bytes from an address to the end of the dump; none if the dump does not hold it. */
  public byte[] from(long address) {
    return contains(address)
        ? Arrays.copyOfRange(bytes, (int) (address - start), bytes.length)
        : new byte[0];
  }

  /** The little-endian value of {@code size} bytes, or null if any is missing. */
  public @Nullable Long read(long address, int size) {
    if (!contains(address) || !contains(address + size - 1)) {
      return null;
    }
    long value = 0;
    for (int i = size - 1; i >= 0; i--) {
      value = value << 8 | (bytes[(int) (address - start) + i] & 0xff);
    }
    return value;
  }
}
