package dev.inquest.analyzer.internal.read.core;

import dev.inquest.analyzer.internal.evidence.Artifact;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.CrashedThread;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.MemoryMap;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Registers;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.analyzer.internal.evidence.Signals;
import dev.inquest.binary.internal.elf.CoreFile;
import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.open.Binaries;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads an ELF core as a crash log. */
public final class CoreReader {
  /** The name of the format in reports. */
  public static final String FORMAT = "core";

  private static final int STACK_BYTES = 32 << 10;
  private static final int CODE_BYTES = 256;
  private static final int HEAD_BYTES = 4096;

  private final CoreFile core;
  private final Path file;
  private final Citation at;

  private CoreReader(Path file, String source) {
    this.core = new CoreFile(file, source);
    this.file = file;
    this.at = Citation.of(source);
  }

  /** Whether a file that starts with these bytes is a core. */
  public static boolean isCore(byte[] head) {
    return CoreFile.isCore(head);
  }

  /**
   * Reads a core.
   *
   * @param file null if the core is not a plain file, which is an error
   * @throws IOException whose message gives the cause, and leaves the path to the caller
   */
  public static CrashLog read(@Nullable Path file, String source) throws IOException {
    if (file == null) {
      throw new IOException("a core is read only as a plain file: unpack it first");
    }
    try {
      return new CoreReader(file, source).read();
    } catch (BinaryException e) {
      throw new IOException(e.reason(), e);
    }
  }

  private CrashLog read() {
    boolean arm = core.architecture() == Architecture.AARCH64;
    MemoryMap map = memoryMap();
    List<LoadedModule> modules = map.modules().stream().map(this::withBuildId).toList();
    CoreFile.ThreadState thread = core.thread();
    List<Long> unwound = CoreUnwinder.unwind(file, thread.id(), core.files());
    CoreFile.Stop stop = core.stop(unwound);
    long pc = stop.registers().getOrDefault(arm ? "pc" : "rip", 0L);
    long sp = stop.registers().getOrDefault(arm ? "sp" : "rsp", 0L);
    List<Frame> frames = frames(pc, unwound, modules);
    Map<String, Cited<Long>> registers = new LinkedHashMap<>();
    stop.registers().forEach((name, value) -> registers.put(name, new Cited<>(value, at)));
    CoreFile.Signal signal = stop.signal();
    return CrashLog.builder(FORMAT, at)
        .platform(
            new Platform(
                Platform.Os.LINUX, arm ? Platform.Arch.AARCH64 : Platform.Arch.X86_64, null))
        .identity(new Artifact.Identity(null, core.pid(), null))
        .death(
            signal == null
                ? null
                : new Death(
                    Death.Kind.SIGNAL, name(signal), frames.get(0).module(), null, null, at))
        .signal(signal == null ? null : info(signal))
        .pc(new Cited<>(pc, at))
        .sp(new Cited<>(sp, at))
        .registers(new Registers(registers))
        .code(dump(pc, CODE_BYTES))
        .stackDump(dump(sp, STACK_BYTES))
        .thread(new CrashedThread(null, null, thread.id(), null, null, null, at))
        .nativeFrames(frames)
        .memoryMap(() -> map)
        .modules(() -> modules)
        .build();
  }

  private static String name(CoreFile.Signal signal) {
    return Objects.requireNonNullElse(
        Signals.name(signal.number(), Platform.Os.LINUX), "signal " + signal.number());
  }

  /** Only a signal from the kernel, whose code is positive, carries an address. */
  private SignalInfo info(CoreFile.Signal signal) {
    return new SignalInfo(
        Signals.code(name(signal), signal.code()),
        signal.code() > 0 ? signal.address() : null,
        null,
        null,
        at);
  }

  /** From the faulting instruction up to the first Java frame, past which no debugger can walk. */
  private List<Frame> frames(long pc, List<Long> unwound, List<LoadedModule> modules) {
    List<Frame> frames = new ArrayList<>(List.of(frame(pc, modules, Frame.Trust.REPORTED)));
    int first = unwound.indexOf(pc);
    for (int i = first + 1; first >= 0 && i < unwound.size(); i++) {
      Frame frame = frame(unwound.get(i), modules, Frame.Trust.UNWOUND);
      if (frame.module() == null) {
        break;
      }
      frames.add(frame);
    }
    return frames;
  }

  private Frame frame(long address, List<LoadedModule> modules, Frame.Trust trust) {
    LoadedModule module =
        modules.stream().filter(it -> it.contains(address)).findFirst().orElse(null);
    if (module == null) {
      return new Frame(Frame.Kind.NATIVE, address, null, null, null, null, 0, trust, at);
    }
    Frame.Kind kind = Frame.Kind.in(module.name());
    return new Frame(
        kind, address, module.name(), address - module.base(), null, null, 0, trust, at);
  }

  private @Nullable MemoryDump dump(long address, int length) {
    Cursor memory = core.memory(address, length);
    return memory.size() == 0 ? null : new MemoryDump(address, memory.bytes(memory.size()), at);
  }

  /** The kernel lists every mapping. gdb leaves out those that it does not dump. */
  private MemoryMap memoryMap() {
    Map<Long, Mapping> mappings = new TreeMap<>(Long::compareUnsigned);
    for (CoreFile.Region region : core.regions()) {
      mappings.put(
          region.start(),
          new Mapping(region.start(), region.end(), region.permissions(), 0, null, false, at));
    }
    boolean complete = true;
    for (CoreFile.MappedFile mapped : core.files()) {
      Mapping region = mappings.get(mapped.start());
      complete &= region != null;
      String path = mapped.path().replaceFirst(" \\(deleted\\)$", "");
      mappings.put(
          mapped.start(),
          new Mapping(
              mapped.start(),
              mapped.end(),
              region == null ? "" : region.permissions(),
              mapped.offset(),
              path,
              !path.equals(mapped.path()),
              at));
    }
    return new MemoryMap(List.copyOf(mappings.values()), complete);
  }

  /** A core holds the first page of each library for this very purpose. */
  private LoadedModule withBuildId(LoadedModule module) {
    try {
      Binary head =
          Binaries.readHead(core.memory(module.base(), HEAD_BYTES).buffer(), module.path());
      String buildId = head == null ? null : head.buildId();
      return new LoadedModule(
          module.path(), module.base(), module.end(), buildId, module.deleted(), at);
    } catch (BinaryException e) {
      return module;
    }
  }
}
