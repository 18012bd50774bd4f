package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.binary.internal.code.CallSites;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.model.Segment;
import dev.inquest.binary.internal.open.Binaries;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks binaries against what the evidence says of one module. */
final class BuildCheck {
  private static final long[] PAGE_SIZES = {4096, 16384, 65536};
  private static final int LEAST_INSTRUCTION_BYTES = 32;

  private final ProcessModule module;
  private final @Nullable CrashLog log;
  private final ModuleList modules;

  BuildCheck(ProcessModule module, @Nullable CrashLog log, ModuleList modules) {
    this.module = module;
    this.log = log;
    this.modules = modules;
  }

  /** Whether a binary is worth reading in full, to judge by its first pages. */
  boolean mayMatch(byte[] head, String source) {
    try {
      Binary elf = Binaries.readHead(ByteBuffer.wrap(head), source);
      if (elf == null) {
        Platform.Os os = log == null ? null : log.platform().os();
        return (os == Platform.Os.MACOS && source.matches(".*\\.(dylib|jnilib)"))
            || (os == Platform.Os.WINDOWS && source.endsWith(".dll"));
      }
      return module.buildId() != null
          ? module.buildId().equals(elf.buildId())
          : log != null && sameArchitecture(elf, log) && sizesFit(elf, log);
    } catch (BinaryException e) {
      // Tools that edit a library may move its headers or its build id to its end.
      return true;
    }
  }

  Match of(Binary binary) {
    if (module.buildId() != null) {
      return module.buildId().equals(binary.buildId()) ? Match.BUILD_ID : Match.NONE;
    }
    if (log == null || !sameArchitecture(binary, log)) {
      return Match.NONE;
    }
    boolean sizesKnown = !codeMappings(log).isEmpty();
    if (sizesKnown && !sizesFit(binary, log)) {
      return Match.NONE;
    }
    ProcessLibrary library = new ProcessLibrary(module.path(), module.base(), binary);
    MemoryDump code = log.code();
    Cited<Long> pc = log.pc();
    if (code != null && pc != null && module.contains(pc.value()) && code.contains(pc.value())) {
      return sameInstructions(library, code) ? Match.INSTRUCTIONS : Match.NONE;
    }
    Set<Long> returns = returnAddresses(log);
    if (!sizesKnown
        || !returns.stream().allMatch(it -> CallSites.endsAt(binary, library.fileAddress(it)))) {
      return Match.NONE;
    }
    // Every machine has its own build of the system's libraries, so one address is too few.
    int enough = module.owner() == ProcessModule.Owner.APPLICATION ? 1 : 2;
    return returns.size() >= enough ? Match.CALLS : Match.SIZES;
  }

  private static boolean sameArchitecture(Binary binary, CrashLog log) {
    Platform.Arch arch = log.platform().arch();
    return arch == null || arch.name().equals(binary.architecture().name());
  }

  private List<Mapping> codeMappings(CrashLog log) {
    return log.memoryMap().mappings().stream()
        .filter(
            it ->
                it.isExecutable() && module.path().equals(it.path()) && module.contains(it.start()))
        .toList();
  }

  private boolean sizesFit(Binary binary, CrashLog log) {
    List<Mapping> mappings = codeMappings(log);
    List<Segment> code = binary.segments().stream().filter(Segment::executable).toList();
    if (mappings.isEmpty() || code.isEmpty()) {
      return false;
    }
    Segment last = code.get(code.size() - 1);
    long bias = module.base() - binary.baseAddress();
    long start = code.get(0).address() + bias;
    long end = last.address() + last.fileSize() + bias;
    return Arrays.stream(PAGE_SIZES)
        .anyMatch(
            page ->
                mappings.get(0).start() == (start & -page)
                    && mappings.get(mappings.size() - 1).end() == ((end + page - 1) & -page));
  }

  /** A dump near the edge of the code runs over it, so only the part inside is compared. */
  private static boolean sameInstructions(ProcessLibrary library, MemoryDump dump) {
    long start = library.fileAddress(dump.start());
    byte[] dumped = dump.from(dump.start());
    int compared = 0;
    for (Segment segment : library.binary().segments()) {
      long from = Math.max(start, segment.address());
      long to = Math.min(start + dumped.length, segment.address() + segment.fileSize());
      if (segment.executable() && from < to) {
        byte[] own = library.binary().bytesAt(from, (int) (to - from));
        if (!Arrays.equals(own, 0, own.length, dumped, (int) (from - start), (int) (to - start))) {
          return false;
        }
        compared += own.length;
      }
    }
    return compared >= LEAST_INSTRUCTION_BYTES;
  }

  private Set<Long> returnAddresses(CrashLog log) {
    Set<Long> addresses = new HashSet<>();
    for (Frame frame : log.nativeFrames().stream().skip(1).toList()) {
      Long address = frame.kind() == Frame.Kind.JAVA ? null : modules.addressOf(frame);
      if (address != null && module.contains(address)) {
        addresses.add(address);
      }
    }
    return addresses;
  }
}
