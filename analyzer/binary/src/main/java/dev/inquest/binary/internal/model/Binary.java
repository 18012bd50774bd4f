package dev.inquest.binary.internal.model;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A library, program or object file, read but never loaded. Addresses are the file's own virtual
 * addresses. Any method may throw {@link BinaryException}. Not thread-safe.
 */
public interface Binary {
  /** The file, as the user would name it. */
  String source();

  BinaryFormat format();

  Architecture architecture();

  /** 4 or 8. */
  int pointerSize();

  /** In lower-case hex: the GNU build id, {@code LC_UUID}, or the CodeView GUID and age. */
  @Nullable String buildId();

  SymbolTable symbols();

  /** The names of the libraries that it asks the loader for. */
  List<String> neededLibraries();

  /** What the loader maps, in order of address. */
  List<Segment> segments();

  /** The whole file. */
  ByteBuffer contents();

  /** The read-only data, where string literals live. {@link StringPool} searches it. */
  List<ByteBuffer> constantData();

  /** Types and lines, from this file or its separate debug file; null if there are none. */
  default @Nullable DebugInfo debugInfo() {
    return null;
  }

  /** The separate file that {@link #debugInfo} comes from, if any. */
  default @Nullable Path debugFile() {
    return null;
  }

  /** How to find the caller from an address; null if that is not known. */
  default @Nullable CallFrame callFrame(long address) {
    return null;
  }

  /** Where the function that holds an address starts, named or not; -1 if that is not known. */
  default long functionStart(long address) {
    return -1;
  }

  /** The address at which the file's first byte would be mapped; offsets in logs count from it. */
  default long baseAddress() {
    return segments().isEmpty() ? 0 : segments().get(0).address() - segments().get(0).fileOffset();
  }

  /** The bytes at an address: fewer than asked for, or none, where the file holds no more. */
  default byte[] bytesAt(long address, int length) {
    ByteBuffer file = contents();
    for (Segment segment : segments()) {
      long into = address - segment.address();
      long start = segment.fileOffset() + into;
      if (into >= 0 && into < segment.fileSize() && start >= 0 && start < file.limit()) {
        long left = Math.min(segment.fileSize() - into, file.limit() - start);
        byte[] bytes = new byte[(int) Math.min(length, left)];
        file.get((int) start, bytes);
        return bytes;
      }
    }
    return new byte[0];
  }
}
