package dev.inquest.recording.internal.resources;

import dev.inquest.recording.internal.calls.CallSlot;
import dev.inquest.recording.internal.file.Bytes;
import java.nio.ByteBuffer;

/**
 * The record of one life of an address.
 *
 * <pre>
 *   0 stamp     check u32 (high), traits u16, parts u8, kind + 1 u8 (low); 0 while empty
 *   8 address
 *  16 size      in bytes, or 0 if unknown
 *  24 label     a name id, u32
 *  28 references  u32, outside the check
 *  32 four parts: created, released, released again, kept. Each is
 *     time, thread, stack u32 (high) and method u32 (low), other
 * </pre>
 *
 * A part is written before the stamp that announces it, and the check covers announced parts only,
 * so a writer that dies at any point leaves the record as it was before or after.
 */
final class ResourceSlot {
  static final String REGION = "resources";
  static final int SIZE = 160;

  static final int ADDRESS = 8;
  static final int LENGTH = 16;
  static final int LABEL = 24;
  static final int REFERENCES = 28;

  static final int CREATED = 0;
  static final int RELEASED = 1;
  static final int AGAIN = 2;
  static final int KEPT = 3;

  private static final int PARTS = 32;
  private static final int PART_SIZE = 32;
  private static final long CHECK_MASK = 0xffff_ffff_0000_0000L;

  private ResourceSlot() {}

  /** The low half of the stamp. */
  static int state(ByteBuffer table, int at) {
    return (int) table.getLong(at);
  }

  static int state(ResourceKind kind, int traits) {
    return traitBits(traits) | (kind.ordinal() + 1);
  }

  static int kindOrdinal(int state) {
    return (state & 0xff) - 1;
  }

  static int traits(int state) {
    return state >>> 16;
  }

  static int traitBits(int traits) {
    return traits << 16;
  }

  static int partBit(int part) {
    return 1 << (8 + part);
  }

  static boolean has(int state, int part) {
    return (state & partBit(part)) != 0;
  }

  static void write(ByteBuffer table, int at, int part, Mark mark) {
    int start = start(at, part);
    table.putLong(start, mark.time());
    table.putLong(start + 8, mark.thread());
    table.putInt(start + 16, mark.method());
    table.putInt(start + 20, mark.stack());
    table.putLong(start + 24, mark.other());
  }

  static Mark read(ByteBuffer table, int at, int part) {
    int start = start(at, part);
    return new Mark(
        table.getLong(start),
        table.getLong(start + 8),
        table.getInt(start + 16),
        table.getInt(start + 20),
        table.getLong(start + 24));
  }

  static void commit(ByteBuffer table, int at, int state) {
    Bytes.commit(table, at, stamp(table, at, state));
  }

  static boolean isIntact(ByteBuffer table, int at) {
    int state = state(table, at);
    int kind = kindOrdinal(state);
    return kind >= 0
        && kind < ResourceKind.values().length
        && table.getLong(at) == stamp(table, at, state);
  }

  private static int start(int at, int part) {
    return at + PARTS + part * PART_SIZE;
  }

  private static long stamp(ByteBuffer table, int at, int state) {
    long sum = CallSlot.mix(table.getLong(at + ADDRESS), table.getLong(at + LENGTH));
    sum = CallSlot.mix(sum, table.getInt(at + LABEL));
    for (int part = CREATED; part <= KEPT; part++) {
      for (int word = 0; has(state, part) && word < PART_SIZE; word += Long.BYTES) {
        sum = CallSlot.mix(sum, table.getLong(start(at, part) + word));
      }
    }
    long check = CallSlot.mix(CallSlot.mix(sum, state), 0);
    return (check & CHECK_MASK) | Integer.toUnsignedLong(state);
  }
}
