package dev.inquest.binary.internal.elf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.io.MappedFiles;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.model.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an ELF core says of its process. A core may be far larger than can be mapped, so memory is
 * read from the file piece by piece.
 */
public final class CoreFile {
  private static final int NT_PRSTATUS = 1;
  private static final int NT_PRPSINFO = 3;
  private static final int NT_SIGINFO = 0x53494749;
  private static final int NT_FILE = 0x46494c45;
  private static final int REGISTERS_OFFSET = 112;
  private static final int SIGSTOP = 19;
  private static final int MOST_HANDLER_BYTES = 256 << 10;
  private static final int MOST_NOTE_BYTES = 64 << 20;
  private static final List<String> X86_64_REGISTERS =
      List.of(
          "r15 r14 r13 r12 rbp rbx r11 r10 r9 r8 rax rcx rdx rsi rdi orig_rax rip cs eflags rsp"
              .split(" "));

  static final List<String> AARCH64_REGISTERS =
      Stream.concat(
              IntStream.rangeClosed(0, 30).mapToObj(number -> "x" + number), Stream.of("sp", "pc"))
          .toList();

  /** A range of the address space, with permissions such as {@code r-xp}. */
  public record Region(long start, long end, String permissions) {}

  /** Where a thread stopped. The signal is null in a core that was taken on request. */
  public record Stop(@Nullable Signal signal, Map<String, Long> registers) {}

  /** A file that was mapped into the process. */
  public record MappedFile(long start, long end, long offset, String path) {}

  /** The signal that ended the process, from its {@code siginfo_t}. */
  public record Signal(int number, int code, long address) {}

  /** A thread and its general registers. */
  public record ThreadState(long id, Map<String, Long> registers) {}

  private final Path path;
  private final ElfFile elf;
  private final List<ElfFile.Note> notes;

  public CoreFile(Path path, String source) {
    this.path = path;
    elf = new ElfFile(MappedFiles.mapStart(path, source), source);
    if (elf.word() != 8
        || (elf.machine() != ElfFile.EM_X86_64 && elf.machine() != ElfFile.EM_AARCH64)) {
      throw new BinaryException(source, "only cores from x86-64 and AArch64 are supported");
    }
    List<ElfFile.Note> found = new ArrayList<>();
    for (Segment segment : elf.segments(ElfFile.PT_NOTE)) {
      byte[] bytes =
          readFile(segment.fileOffset(), (int) Math.min(segment.fileSize(), MOST_NOTE_BYTES));
      ElfFile.readNotes(elf.file().over(ByteBuffer.wrap(bytes), "the notes"), found);
    }
    notes = found.stream().filter(note -> note.owner().equals("CORE")).toList();
  }

  /** Whether a file that starts with these bytes is a core. */
  public static boolean isCore(byte[] head) {
    return head.length > 17
        && ElfFile.isElf(ByteBuffer.wrap(head))
        && head[16] + head[17] == ElfFile.ET_CORE;
  }

  public Architecture architecture() {
    return elf.architecture();
  }

  public List<Region> regions() {
    List<Region> regions = new ArrayList<>();
    for (ElfFile.ProgramHeader header : elf.programHeaders()) {
      if (header.type() == ElfFile.PT_LOAD) {
        Segment segment = header.segment();
        String permissions =
            ((header.flags() & 4) != 0 ? "r" : "-")
                + ((header.flags() & 2) != 0 ? "w" : "-")
                + (segment.executable() ? "xp" : "-p");
        regions.add(
            new Region(segment.address(), segment.address() + segment.memorySize(), permissions));
      }
    }
    return regions;
  }

  public long pid() {
    return note(NT_PRPSINFO).map(data -> data.seek(24).u32()).orElse(0L);
  }

  /** The thread that took the signal, which is always written first. */
  public ThreadState thread() {
    Cursor status = note(NT_PRSTATUS).orElseThrow(() -> elf.file().damaged("no threads in"));
    List<String> names =
        architecture() == Architecture.AARCH64 ? AARCH64_REGISTERS : X86_64_REGISTERS;
    return new ThreadState(
        status.seek(32).u32(), readRegisters(status.seek(REGISTERS_OFFSET), names));
  }

  /**
   * The fault that the thread was handling, or else the signal that ended the process.
   *
   * @param unwound the thread's program counter and return addresses
   */
  public Stop stop(List<Long> unwound) {
    Map<String, Long> registers = thread().registers();
    long sp = registers.getOrDefault("rsp", registers.getOrDefault("sp", 0L));
    Cursor stack = memory(sp & -Long.BYTES, MOST_HANDLER_BYTES);
    Stop fault = SignalFrames.firstFault(stack, architecture(), unwound);
    if (fault != null) {
      return fault;
    }
    int current = note(NT_PRSTATUS).map(status -> status.seek(12).u16()).orElse(0);
    Signal signal = note(NT_SIGINFO).map(CoreFile::readSignal).orElse(new Signal(current, 0, 0));
    return new Stop(signal.number() == 0 || signal.number() == SIGSTOP ? null : signal, registers);
  }

  public List<MappedFile> files() {
    List<MappedFile> files = new ArrayList<>();
    Cursor table = note(NT_FILE).orElse(null);
    if (table == null) {
      return files;
    }
    long count = table.u64();
    long pageSize = table.u64();
    Cursor names = table.at(table.position() + count * 24);
    for (long i = 0; i < count; i++) {
      files.add(new MappedFile(table.u64(), table.u64(), table.u64() * pageSize, names.string()));
    }
    return files;
  }

  /** The process's memory at an address: fewer bytes than asked for where the core has no more. */
  public Cursor memory(long address, int length) {
    byte[] bytes = new byte[0];
    for (Segment segment : elf.loadedSegments()) {
      long into = address - segment.address();
      if (into >= 0 && into < segment.fileSize()) {
        bytes =
            readFile(
                segment.fileOffset() + into, (int) Math.min(length, segment.fileSize() - into));
        break;
      }
    }
    return elf.file().over(ByteBuffer.wrap(bytes), "the process's memory");
  }

  static Signal readSignal(Cursor info) {
    return new Signal((int) info.seek(0).u32(), (int) info.seek(8).u32(), info.seek(16).u64());
  }

  static Map<String, Long> readRegisters(Cursor in, List<String> names) {
    Map<String, Long> registers = new LinkedHashMap<>();
    names.forEach(name -> registers.put(name, in.u64()));
    registers.keySet().removeAll(Set.of("orig_rax", "cs", "eflags"));
    return registers;
  }

  private Optional<Cursor> note(int type) {
    return notes.stream().filter(it -> it.type() == type).findFirst().map(it -> it.data().at(0));
  }

  private byte[] readFile(long offset, int length) {
    if (offset < 0 || length < 0) {
      throw elf.file().damaged("a segment lies outside");
    }
    try (FileChannel channel = FileChannel.open(path)) {
      long held = Math.max(0, Math.min(length, channel.size() - offset));
      return held == 0
          ? new byte[0]
          : Channels.newInputStream(channel.position(offset)).readNBytes((int) held);
    } catch (IOException e) {
      throw new BinaryException(elf.file().source(), "cannot be read: " + e.getMessage());
    }
  }
}
