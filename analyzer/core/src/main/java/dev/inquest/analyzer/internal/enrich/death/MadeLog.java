package dev.inquest.analyzer.internal.enrich.death;

import dev.inquest.analyzer.internal.enrich.call.Stacks;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.CrashedThread;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Registers;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.recording.internal.lastwords.Ending;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.model.RecordedThread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts last words into the form of a crash log, so that later steps need no second path. */
final class MadeLog {
  private static final String FORMAT = "last-words";

  private MadeLog() {}

  /** All but the death. */
  static CrashLog.Builder of(RecordedRun run, Backtrace backtrace, List<Frame> frames) {
    Citation at = run.at();
    Ending ending = backtrace.ending();
    Ending.Machine machine = ending.machine();
    Map<String, Cited<Long>> registers = new LinkedHashMap<>();
    machine.registers().forEach((name, value) -> registers.put(name, new Cited<>(value, at)));
    List<Frame> java =
        Stacks.frames(
            ending.thread().javaFrames().stream()
                .filter(frame -> !frame.method().startsWith(NativeMethod.PREFIX))
                .toList(),
            at);
    return CrashLog.builder(FORMAT, at)
        .platform(run.platform().or(new Platform(os(frames), arch(registers), null)))
        .identity(run.identity())
        .time(ending.time())
        .signal(ending.trigger() instanceof Ending.Signal signal ? info(signal, at) : null)
        .pc(machine.pc() == null ? null : new Cited<>(machine.pc(), at))
        .sp(machine.sp() == null ? null : new Cited<>(machine.sp(), at))
        .registers(registers.isEmpty() ? Registers.NONE : new Registers(registers))
        .code(dump(machine.code(), at))
        .stackDump(dump(machine.stack(), at))
        .thread(thread(ending.thread(), run))
        .nativeFrames(Stream.concat(frames.stream(), java.stream()).toList())
        .javaFrames(java)
        .memoryMap(backtrace::map);
  }

  /** A log whose writer hung lacks the registers and the thread, which last words may have. */
  static CrashLog complete(CrashLog log, RecordedRun run, Backtrace backtrace) {
    CrashLog made = of(run, backtrace, List.of()).build();
    Cited<Long> pc = log.pc();
    if (!log.registers().all().isEmpty()
        || pc == null
        || !pc.value().equals(backtrace.ending().machine().pc())) {
      return log;
    }
    return log.toBuilder()
        .signal(log.signal() != null ? log.signal() : made.signal())
        .thread(log.thread() != null ? log.thread() : made.thread())
        .sp(made.sp())
        .registers(made.registers())
        .code(made.code())
        .stackDump(made.stackDump())
        .build();
  }

  /**
   * HotSpot follows frame pointers, which most libraries leave out, so its stack skips callers or
   * stops early. The unwound frames take the place of its leading native ones.
   */
  static CrashLog deepen(CrashLog log, Backtrace backtrace, List<Ending.NativeFrame> unwound) {
    List<Frame> reported = log.nativeFrames();
    List<Frame> leading = reported.stream().takeWhile(frame -> frame.module() != null).toList();
    List<Frame> deeper = new ArrayList<>();
    for (Frame frame : backtrace.frames(unwound)) {
      deeper.add(
          leading.stream()
              .filter(known -> isSame(known, frame))
              .findFirst()
              .map(known -> at(frame, known))
              .orElse(frame));
    }
    CrashLog.Builder fuller = log.toBuilder();
    if (log.memoryMap().mappings().isEmpty()) {
      fuller.memoryMap(backtrace::map);
    }
    long known = leading.stream().filter(frame -> !Modules.INQUEST.holds(frame)).count();
    if (deeper.size() >= known) {
      deeper.addAll(reported.subList(leading.size(), reported.size()));
      if (deeper.stream().noneMatch(frame -> frame.kind() == Frame.Kind.JAVA)) {
        deeper.addAll(log.javaFrames());
      }
      fuller.nativeFrames(deeper);
    }
    return fuller.build();
  }

  /** The library's wrappers of JNI functions say nothing, unless the crash is in one. */
  static CrashLog withoutOwnFrames(CrashLog log) {
    List<Frame> frames = log.nativeFrames();
    if (frames.stream().noneMatch(Modules.INQUEST::holds) || Modules.INQUEST.holds(frames.get(0))) {
      return log;
    }
    return log.toBuilder()
        .nativeFrames(frames.stream().filter(frame -> !Modules.INQUEST.holds(frame)).toList())
        .build();
  }

  /** HotSpot names a frame's function, but does not give its address. */
  private static Frame at(Frame unwound, Frame known) {
    return new Frame(
        known.kind(),
        unwound.address(),
        known.module(),
        known.offset(),
        known.symbol(),
        known.file(),
        known.line(),
        known.trust(),
        known.at());
  }

  private static boolean isSame(Frame one, Frame other) {
    return Objects.equals(one.module(), other.module())
        && Objects.equals(one.offset(), other.offset());
  }

  /** A recording of the library alone has no system properties. */
  private static Platform.@Nullable Os os(List<Frame> frames) {
    String modules = frames.stream().map(Frame::module).toList().toString();
    if (modules.contains(".dylib")) {
      return Platform.Os.MACOS;
    }
    return modules.contains(".so") ? Platform.Os.LINUX : null;
  }

  private static Platform.@Nullable Arch arch(Map<String, Cited<Long>> registers) {
    if (registers.isEmpty()) {
      return null;
    }
    return registers.containsKey("rip") ? Platform.Arch.X86_64 : Platform.Arch.AARCH64;
  }

  private static SignalInfo info(Ending.Signal signal, Citation at) {
    return signal.sender() != 0
        ? new SignalInfo(null, null, null, signal.sender(), at)
        : new SignalInfo(null, signal.address(), null, null, at);
  }

  private static @Nullable MemoryDump dump(Ending.@Nullable Memory memory, Citation at) {
    return memory == null ? null : new MemoryDump(memory.start(), memory.bytes(), at);
  }

  /** The kernel cuts a name to 15 characters, and a new native thread inherits its creator's. */
  private static CrashedThread thread(Ending.DyingThread thread, RecordedRun run) {
    String name =
        thread.javaName() != null
            ? thread.javaName()
            : run.recording().threads().stream()
                .filter(known -> known.nativeId() == thread.id())
                .map(RecordedThread::name)
                .findFirst()
                .orElse(null);
    return new CrashedThread(
        name != null ? "JavaThread" : null,
        name != null ? name : thread.name() + " (tid " + thread.id() + ")",
        thread.id(),
        null,
        null,
        null,
        run.at());
  }
}
