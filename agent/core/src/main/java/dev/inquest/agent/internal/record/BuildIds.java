package dev.inquest.agent.internal.record;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the GNU build id of a little-endian ELF library, which linkers put in its first page. */
final class BuildIds {
  private static final String OWN_MEMORY = "/proc/self/mem";
  private static final int PAGE = 4096;
  private static final int ELF_MAGIC = 0x464c_457f;
  private static final int PT_NOTE = 4;
  private static final int NT_GNU_BUILD_ID = 3;
  private static final int GNU = 0x0055_4e47;
  private static final int NOTE_HEADER = 12;

  private BuildIds() {}

  /**
   * Reads the library's file, or its image at {@code start} when the file is gone, as a library
   * unpacked from a jar often is.
   */
  static @Nullable String of(String path, long start) {
    ByteBuffer page = read(path, 0);
    if (page == null && start > 0) {
      page = read(OWN_MEMORY, start);
    }
    try {
      return page == null || page.getInt(0) != ELF_MAGIC ? null : find(page);
    } catch (IndexOutOfBoundsException beyondTheFirstPage) {
      return null;
    }
  }

  private static @Nullable ByteBuffer read(String path, long offset) {
    try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
      byte[] page = new byte[PAGE];
      file.seek(offset);
      return file.read(page) > 0 ? ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN) : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private static @Nullable String find(ByteBuffer elf) {
    boolean is64 = elf.get(4) == 2;
    int table = elf.getInt(is64 ? 32 : 28);
    int entrySize = elf.getChar(is64 ? 54 : 42);
    for (int i = 0; i < elf.getChar(is64 ? 56 : 44); i++) {
      int entry = table + i * entrySize;
      int offset = elf.getInt(entry + (is64 ? 8 : 4));
      if (elf.getInt(entry) == PT_NOTE && offset >= 0 && offset < PAGE) {
        String id = findInNotes(elf, offset, offset + elf.getInt(entry + (is64 ? 32 : 16)));
        if (id != null) {
          return id;
        }
      }
    }
    return null;
  }

  private static @Nullable String findInNotes(ByteBuffer elf, int start, int end) {
    int at = start;
    while (at + NOTE_HEADER < end) {
      int content = at + NOTE_HEADER + aligned(elf.getChar(at));
      int size = elf.getChar(at + 4);
      if (elf.getInt(at + 8) == NT_GNU_BUILD_ID && elf.getInt(at + NOTE_HEADER) == GNU) {
        return HexFormat.of().formatHex(elf.array(), content, content + size);
      }
      at = content + aligned(size);
    }
    return null;
  }

  private static int aligned(int size) {
    return (size + 3) & ~3;
  }
}
