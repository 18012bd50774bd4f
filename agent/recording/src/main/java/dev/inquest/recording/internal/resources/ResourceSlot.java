package dev.inquest.recording.internal.resources;

import dev.inquest.recording.internal.calls.CallSlot;
import dev.inquest.recording.internal.file.Bytes;
import java.lang.invoke.VarHandle;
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

  private static void write(ByteBuffer table, int at, int part, Mark mark) {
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

  static int stack(ByteBuffer table, int at, int part) {
    return table.getInt(start(at, part) + 20);
  }

  /** Begins a record with one part, in the place of whatever was there. */
  static void open(
      ByteBuffer table,
      int at,
      int state,
      long address,
      long size,
      int label,
      int part,
      Mark mark) {
    Bytes.retract(table, at);
    table.putLong(at + ADDRESS, address);
    table.putLong(at + LENGTH, size);
    table.putInt(at + LABEL, label);
    table.putInt(at + REFERENCES, 1);
    write(table, at, part, mark);
    commit(table, at, hash(address, size, label) + hash(part, mark), state | partBit(part));
  }

  /** Adds or replaces a part, and adds traits. */
  static void put(ByteBuffer table, int at, int part, Mark mark, int traits) {
    if (has(state(table, at), part)) {
      change(table, at, 0, partBit(part));
      VarHandle.storeStoreFence();
    }
    long stamp = table.getLong(at);
    write(table, at, part, mark);
    commit(
        table, at, sum(stamp) + hash(part, mark), (int) stamp | partBit(part) | traitBits(traits));
  }

  /** Adds traits, and clears the traits and parts whose bits of the state are given. */
  static void change(ByteBuffer table, int at, int traits, int cleared) {
    long stamp = table.getLong(at);
    int state = ((int) stamp | traitBits(traits)) & ~cleared;
    commit(table, at, sum(stamp) - hashOfParts(table, at, (int) stamp & cleared), state);
  }

  static boolean isIntact(ByteBuffer table, int at) {
    long stamp = table.getLong(at);
    int kind = kindOrdinal((int) stamp);
    int head =
        hash(table.getLong(at + ADDRESS), table.getLong(at + LENGTH), table.getInt(at + LABEL));
    return kind >= 0
        && kind < ResourceKind.values().length
        && sum(stamp) == head + hashOfParts(table, at, (int) stamp);
  }

  private static int start(int at, int part) {
    return at + PARTS + part * PART_SIZE;
  }

  /** The check is a sum of hashes, so that a change need not read the rest of the record. */
  private static void commit(ByteBuffer table, int at, int sum, int state) {
    long check = sum + hash(0, 0, state);
    Bytes.commit(table, at, check << Integer.SIZE | Integer.toUnsignedLong(state));
  }

  /** The hashes of the head and of the parts, as a stamp holds them. */
  private static int sum(long stamp) {
    return (int) (stamp >>> Integer.SIZE) - hash(0, 0, (int) stamp);
  }

  private static int hashOfParts(ByteBuffer table, int at, int state) {
    int sum = 0;
    for (int part = CREATED; part <= KEPT; part++) {
      sum += has(state, part) ? hash(part, read(table, at, part)) : 0;
    }
    return sum;
  }

  private static int hash(int part, Mark mark) {
    return hash(mark.time(), mark.thread(), part) + hash(mark.other(), mark.method(), mark.stack());
  }

  private static int hash(long first, long second, int third) {
    return (int)
        (CallSlot.mix(CallSlot.mix(CallSlot.mix(first, second), third), 0) >>> Integer.SIZE);
  }
}
