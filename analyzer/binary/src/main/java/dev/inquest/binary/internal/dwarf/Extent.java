package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;

/**
 * The length that starts a unit or a table.
 *
 * @param offsetSize 4, or 8 in 64-bit DWARF
 * @param end the position after the last byte
 */
record Extent(int offsetSize, int end) {
  private static final long WIDE = 0xffffffffL;

  static Extent read(Cursor in) {
    long length = in.u32();
    boolean wide = length == WIDE;
    long rest = wide ? in.u64() : length;
    return new Extent(wide ? 8 : 4, in.at(in.position()).skip(rest).position());
  }
}
