package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.CallFrame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads {@code .eh_frame}, which even stripped libraries keep for the sake of exceptions. */
public final class UnwindTable {
  /** The table's version, then how its frame pointer, count and entries are encoded. */
  private static final byte[] USUAL_HEADER = {1, 0x1b, 0x03, 0x3b};

  private static final int TABLE_START = 12;
  private static final int ENTRY_SIZE = 8;

  private final Cursor index;
  private final long indexAddress;
  private final Cursor frames;
  private final long framesAddress;
  private final int word;

  /** The two cursors are over {@code .eh_frame_hdr} and {@code .eh_frame}. */
  public UnwindTable(Cursor index, long indexAddress, Cursor frames, long framesAddress, int word) {
    this.index = index;
    this.indexAddress = indexAddress;
    this.frames = frames;
    this.framesAddress = framesAddress;
    this.word = word;
  }

  /** Null where the table has no rule, or one that needs an expression to be run. */
  public @Nullable CallFrame at(long address) {
    int entry = search(address);
    if (entry < 0) {
      return null;
    }
    long start = field(entry, 0);
    Cursor description = record(field(entry, 1) - framesAddress);
    long parentField = field(entry, 1) - framesAddress + 4;
    Cursor common = record(parentField - description.u32()).skip(4);
    int version = common.u8();
    String augmentation = common.string();
    UnwindProgram program = new UnwindProgram(common.uleb(), common.sleb());
    int returnRegister = version == 1 ? common.u8() : (int) common.uleb();
    int size = addressSize(augmentation, common);
    if (address - start >= description.skip(size).unsigned(size)) {
      return null;
    }
    description.skip(augmentation.startsWith("z") ? description.uleb() : 0);
    return program.run(common, description, address - start, returnRegister);
  }

  /** The first address of the function, or the part of one, that holds an address; or -1. */
  public long functionStart(long address) {
    return at(address) == null ? -1 : field(search(address), 0);
  }

  private int search(long address) {
    if (!Arrays.equals(index.seek(0).bytes(USUAL_HEADER.length), USUAL_HEADER)) {
      return -1;
    }
    int low = 0;
    int high = (int) Math.min(index.seek(8).u32(), index.remaining() / ENTRY_SIZE) - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      if (field(middle, 0) <= address) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return high;
  }

  private long field(int entry, int column) {
    return indexAddress
        + (int) index.seek(TABLE_START + (long) entry * ENTRY_SIZE + column * 4L).u32();
  }

  private Cursor record(long offset) {
    return frames.slice(offset + 4, frames.seek(offset).u32(), "an unwinding rule");
  }

  /** Reads a common entry's augmentation data, for the size of its functions' addresses. */
  private int addressSize(String augmentation, Cursor common) {
    if (!augmentation.startsWith("z")) {
      return word;
    }
    long length = common.uleb();
    Cursor data = common.at(common.position());
    common.skip(length);
    for (char letter : augmentation.toCharArray()) {
      if (letter == 'R') {
        return sizeOf(data.u8());
      }
      data.skip(letter == 'P' ? sizeOf(data.u8()) : letter == 'L' ? 1 : 0);
    }
    return word;
  }

  private int sizeOf(int encoding) {
    return switch (encoding & 7) {
      case 2 -> 2;
      case 3 -> 4;
      case 4 -> 8;
      default -> word;
    };
  }
}
