package dev.inquest.binary.internal.macho;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.model.BinaryFormat;
import dev.inquest.binary.internal.model.Segment;
import dev.inquest.binary.internal.model.SymbolTable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The identity and symbols of a Mach-O library or program. */
public final class MachOBinary implements Binary {
  private static final int MAGIC_32 = 0xfeedface;
  private static final int MAGIC_64 = 0xfeedfacf;
  private static final int FAT_32 = 0xcafebabe;
  private static final int FAT_64 = 0xcafebabf;

  /** A class file starts as a universal binary does, but has a version of 45 or more here. */
  private static final int MOST_SLICES = 30;

  private static final int LC_SEGMENT = 0x1;
  private static final int LC_SYMTAB = 0x2;
  private static final int LC_LOAD_DYLIB = 0xc;
  private static final int LC_SEGMENT_64 = 0x19;
  private static final int LC_UUID = 0x1b;
  private static final int LC_DYLD_INFO = 0x22;
  private static final int LC_FUNCTION_STARTS = 0x26;
  private static final int LC_DYLD_EXPORTS_TRIE = 0x33;
  private static final int LC_LOAD_WEAK_DYLIB = 0x18;
  private static final int LC_REEXPORT_DYLIB = 0x1f;
  private static final long LC_REQ_DYLD = 0x80000000L;
  private static final int VM_PROT_EXECUTE = 4;
  private static final long HOLDS_INSTRUCTIONS = 0x80000400L;

  private final Cursor file;
  private final int word;
  private final long cpu;
  private final List<Segment> segments = new ArrayList<>();
  private final List<Segment> sections = new ArrayList<>();
  private final List<Segment> constants = new ArrayList<>();
  private final List<String> needed = new ArrayList<>();
  private final Map<Integer, Cursor> commands = new HashMap<>();
  private @Nullable SymbolTable symbols;

  private MachOBinary(ByteBuffer bytes, String source) {
    file = new Cursor(bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN), source, "the file");
    Cursor header = file.at(0);
    int magic = (int) header.u32();
    if (magic != MAGIC_32 && magic != MAGIC_64) {
      throw file.damaged("a slice that is not little-endian Mach-O in");
    }
    word = magic == MAGIC_64 ? 8 : 4;
    cpu = header.u32();
    long count = header.skip(8).u32();
    Cursor table = file.slice(24L + word, header.u32(), "the list of load commands");
    for (long i = 0; i < count; i++) {
      int start = table.position();
      int kind = (int) (table.u32() & ~LC_REQ_DYLD);
      long size = table.u32();
      table.skip(size - 8);
      readCommand(kind, table.slice(start, size, "a load command").seek(8));
    }
  }

  public static boolean isMachO(ByteBuffer bytes) {
    if (bytes.limit() < 8) {
      return false;
    }
    int magic = Integer.reverseBytes(bytes.getInt(0));
    return magic == MAGIC_32 || magic == MAGIC_64 || isUniversal(bytes);
  }

  /** One binary for each little-endian architecture in the file. */
  public static List<Binary> readAll(ByteBuffer bytes, String source) {
    if (!isUniversal(bytes)) {
      return List.of(new MachOBinary(bytes, source));
    }
    Cursor in = new Cursor(bytes, source, "the file");
    int size = (int) in.u32() == FAT_64 ? 8 : 4;
    List<Binary> slices = new ArrayList<>();
    for (long count = in.u32(); count > 0; count--) {
      Cursor slice = in.slice(in.skip(8).unsigned(size), in.unsigned(size), "a slice");
      in.skip(size);
      int magic = (int) slice.at(0).u32();
      if (magic != MAGIC_32 && magic != MAGIC_64) {
        slices.add(new MachOBinary(slice.buffer(), source));
      }
    }
    if (slices.isEmpty()) {
      throw new BinaryException(source, "holds only big-endian Mach-O, which is not supported");
    }
    return slices;
  }

  private static boolean isUniversal(ByteBuffer bytes) {
    int magic = bytes.getInt(0);
    int count = bytes.getInt(4);
    return (magic == FAT_32 || magic == FAT_64) && count > 0 && count <= MOST_SLICES;
  }

  private void readCommand(int kind, Cursor command) {
    switch (kind) {
      case LC_SEGMENT, LC_SEGMENT_64 -> readSegment(command);
      case LC_LOAD_DYLIB, LC_LOAD_WEAK_DYLIB, LC_REEXPORT_DYLIB ->
          needed.add(command.seek(command.u32()).string());
      default -> commands.put(kind, command);
    }
  }

  private void readSegment(Cursor in) {
    String segmentName = in.fixedString(16);
    long address = in.unsigned(word);
    long memorySize = in.unsigned(word);
    long offset = in.unsigned(word);
    long fileSize = in.unsigned(word);
    boolean executable = (in.skip(4).u32() & VM_PROT_EXECUTE) != 0;
    long count = in.u32();
    in.skip(4);
    file.slice(offset, fileSize, "segment " + segmentName);
    if (!segmentName.equals("__PAGEZERO")) {
      segments.add(new Segment(address, memorySize, offset, fileSize, executable));
    }
    for (long i = 0; i < count; i++) {
      String name = in.fixedString(16);
      long start = in.skip(16).unsigned(word);
      long size = in.unsigned(word);
      long at = in.u32();
      boolean code = (in.skip(12).u32() & HOLDS_INSTRUCTIONS) != 0;
      in.skip(4L + word);
      sections.add(new Segment(start, size, at, size, code));
      if (name.equals("__cstring") || name.equals("__const")) {
        constants.add(new Segment(start, size, at, size, false));
      }
    }
  }

  @Override
  public String source() {
    return file.source();
  }

  @Override
  public BinaryFormat format() {
    return BinaryFormat.MACH_O;
  }

  @Override
  public Architecture architecture() {
    return switch ((int) cpu) {
      case 0x01000007 -> Architecture.X86_64;
      case 0x0100000c -> Architecture.AARCH64;
      case 0x7 -> Architecture.X86;
      case 0xc -> Architecture.ARM;
      default -> Architecture.OTHER;
    };
  }

  @Override
  public int pointerSize() {
    return word;
  }

  @Override
  public @Nullable String buildId() {
    Cursor uuid = commands.get(LC_UUID);
    return uuid == null ? null : HexFormat.of().formatHex(uuid.at(8).bytes(16));
  }

  @Override
  public SymbolTable symbols() {
    if (symbols == null) {
      MachOSymbols reader = new MachOSymbols(sections, baseAddress());
      reader.readFunctionStarts(linkedData(LC_FUNCTION_STARTS, 8));
      Cursor table = commands.get(LC_SYMTAB);
      if (table != null) {
        table.seek(8);
        reader.readTable(
            file.slice(table.u32(), table.u32() * (8 + word), "the symbol table"),
            file.slice(table.u32(), table.u32(), "the string table"),
            word);
      }
      reader.readExportTrie(linkedData(LC_DYLD_INFO, 40));
      reader.readExportTrie(linkedData(LC_DYLD_EXPORTS_TRIE, 8));
      symbols = reader.table();
    }
    return symbols;
  }

  @Override
  public List<String> neededLibraries() {
    return List.copyOf(needed);
  }

  @Override
  public List<Segment> segments() {
    return Collections.unmodifiableList(segments);
  }

  @Override
  public ByteBuffer contents() {
    return file.buffer();
  }

  @Override
  public List<ByteBuffer> constantData() {
    return constants.stream()
        .map(each -> file.slice(each.fileOffset(), each.fileSize(), "a section").buffer())
        .toList();
  }

  /** The bytes whose offset and size a load command holds; empty without that command. */
  private Cursor linkedData(int kind, int field) {
    Cursor command = commands.get(kind);
    String name = "the loader's data";
    return command == null
        ? file.slice(0, 0, name)
        : file.slice(command.seek(field).u32(), command.u32(), name);
  }
}
