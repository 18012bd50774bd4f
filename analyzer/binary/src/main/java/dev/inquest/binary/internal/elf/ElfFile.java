package dev.inquest.binary.internal.elf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Segment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The headers of an ELF file, of either word size and byte order. */
public final class ElfFile {
  static final int MAGIC = 0x7f454c46;
  static final int ET_REL = 1;
  static final int ET_CORE = 4;
  static final int EM_386 = 3;
  static final int EM_ARM = 40;
  static final int EM_X86_64 = 62;
  static final int EM_AARCH64 = 183;
  static final int SHT_NOBITS = 8;
  static final int PT_LOAD = 1;
  static final int PT_NOTE = 4;
  private static final int SHT_NOTE = 7;
  private static final int SHN_XINDEX = 0xffff;
  private static final int NT_GNU_BUILD_ID = 3;

  /** A section header. */
  record Section(
      int index,
      String name,
      int type,
      long flags,
      long address,
      long offset,
      long size,
      int link,
      int info) {}

  /** A program header. */
  record ProgramHeader(int type, long flags, Segment segment) {}

  /** A note: facts about the file, such as its build id, or about a dumped process. */
  record Note(String owner, int type, Cursor data) {}

  private final Cursor file;
  private final int word;
  private final int type;
  private final int machine;
  private final List<ProgramHeader> programHeaders = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();

  public ElfFile(ByteBuffer bytes, String source) {
    this(bytes, source, true);
  }

  /** The start of a file is enough to identify it: its sections are listed at its end. */
  public static ElfFile ofHead(ByteBuffer head, String source) {
    return new ElfFile(head, source, false);
  }

  private ElfFile(ByteBuffer bytes, String source, boolean whole) {
    Cursor ident = new Cursor(bytes, source, "the ELF header").seek(4);
    int wordClass = ident.u8();
    int encoding = ident.u8();
    if (wordClass < 1 || wordClass > 2 || encoding < 1 || encoding > 2) {
      throw ident.damaged("an unknown word size or byte order in");
    }
    word = wordClass * 4;
    ByteOrder order = encoding == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    file = new Cursor(bytes.duplicate().order(order), source, "the file");
    Cursor header = file.slice(0, 40 + 3L * word, "the ELF header").seek(16);
    type = header.u16();
    machine = header.u16();
    long programTable = header.skip(4 + word).unsigned(word);
    long sectionTable = header.unsigned(word);
    readProgramHeaders(programTable, header.skip(6).u16(), header.u16());
    if (whole && sectionTable != 0 && type != ET_CORE) {
      readSections(sectionTable, header.u16(), header.u16(), header.u16());
    }
  }

  public static boolean isElf(ByteBuffer bytes) {
    return bytes.limit() >= 4 && bytes.duplicate().order(ByteOrder.BIG_ENDIAN).getInt(0) == MAGIC;
  }

  Cursor file() {
    return file;
  }

  int word() {
    return word;
  }

  int type() {
    return type;
  }

  int machine() {
    return machine;
  }

  Architecture architecture() {
    return switch (machine) {
      case EM_X86_64 -> Architecture.X86_64;
      case EM_AARCH64 -> Architecture.AARCH64;
      case EM_386 -> Architecture.X86;
      case EM_ARM -> Architecture.ARM;
      default -> Architecture.OTHER;
    };
  }

  List<Section> sections() {
    return sections;
  }

  Section section(int index) {
    if (index < 0 || index >= sections.size()) {
      throw file.damaged("a link to a section that is not in");
    }
    return sections.get(index);
  }

  /** The first section of this name that has bytes in the file. */
  @Nullable Section section(String name) {
    for (Section section : sections) {
      if (section.name().equals(name) && section.type() != SHT_NOBITS) {
        return section;
      }
    }
    return null;
  }

  Cursor data(Section section) {
    long size = section.type() == SHT_NOBITS ? 0 : section.size();
    return file.slice(size == 0 ? 0 : section.offset(), size, "section " + section.name());
  }

  List<ProgramHeader> programHeaders() {
    return programHeaders;
  }

  List<Segment> loadedSegments() {
    return segments(PT_LOAD);
  }

  List<Segment> segments(int wanted) {
    List<Segment> found = new ArrayList<>();
    for (ProgramHeader header : programHeaders) {
      if (header.type() == wanted) {
        found.add(header.segment());
      }
    }
    return found;
  }

  public @Nullable String buildId() {
    for (Note note : notes()) {
      if (note.type() == NT_GNU_BUILD_ID && note.owner().equals("GNU") && note.data().size() > 1) {
        return HexFormat.of().formatHex(note.data().bytes(note.data().size()));
      }
    }
    return null;
  }

  /** A debug file keeps its notes as sections, and a core has only segments. */
  List<Note> notes() {
    List<Note> notes = new ArrayList<>();
    for (Section section : sections) {
      if (section.type() == SHT_NOTE) {
        readNotes(data(section), notes);
      }
    }
    if (sections.isEmpty()) {
      for (Segment segment : segments(PT_NOTE)) {
        readNotes(file.slice(segment.fileOffset(), segment.fileSize(), "the notes"), notes);
      }
    }
    return notes;
  }

  static void readNotes(Cursor data, List<Note> notes) {
    while (data.remaining() >= 12) {
      long nameSize = data.u32();
      long size = data.u32();
      int kind = (int) data.u32();
      if (padded(nameSize) + size > data.remaining()) {
        return;
      }
      String owner = data.fixedString((int) padded(nameSize));
      notes.add(new Note(owner, kind, data.slice(data.position(), size, "a note")));
      data.skip(Math.min(padded(size), data.remaining()));
    }
  }

  private static long padded(long size) {
    return (size + 3) & ~3L;
  }

  private void readProgramHeaders(long offset, int entrySize, int count) {
    Cursor table = file.slice(offset, (long) entrySize * count, "the program header table");
    for (int i = 0; i < count; i++) {
      table.seek((long) i * entrySize);
      int kind = (int) table.u32();
      long flags = word == 8 ? table.u32() : 0;
      long fileOffset = table.unsigned(word);
      long address = table.unsigned(word);
      long fileSize = table.skip(word).unsigned(word);
      long memorySize = table.unsigned(word);
      flags = word == 8 ? flags : table.u32();
      boolean executable = (flags & 1) != 0;
      programHeaders.add(
          new ProgramHeader(
              kind, flags, new Segment(address, memorySize, fileOffset, fileSize, executable)));
    }
  }

  /** Counts too large for the ELF header are kept in the first section header. */
  private void readSections(long offset, int entrySize, int statedCount, int statedNames) {
    String part = "the section table";
    Section first = readSection(file.slice(offset, entrySize, part), 0, null);
    long count = statedCount == 0 ? first.size() & 0xffffffffL : statedCount;
    long namesIndex = statedNames == SHN_XINDEX ? first.link() : statedNames;
    Cursor table = file.slice(offset, entrySize * count, part);
    Cursor names = data(readSection(table.seek(namesIndex * entrySize), 0, null));
    for (int i = 0; i < count; i++) {
      sections.add(readSection(table.seek((long) i * entrySize), i, names));
    }
  }

  private Section readSection(Cursor entry, int index, @Nullable Cursor names) {
    long name = entry.u32();
    return new Section(
        index,
        names == null ? "names" : names.size() == 0 ? "" : names.at(name).string(),
        (int) entry.u32(),
        entry.unsigned(word),
        entry.unsigned(word),
        entry.unsigned(word),
        entry.unsigned(word),
        (int) entry.u32(),
        (int) entry.u32());
  }
}
