package dev.inquest.analyzer.internal.enrich.death;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryMap;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.read.scan.ProcMaps;
import dev.inquest.binary.internal.symbol.Demangler;
import dev.inquest.recording.internal.lastwords.Ending;
import dev.inquest.recording.internal.lastwords.Ending.NativeFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stack in a process's last words, placed in its libraries. */
final class Backtrace {
  private final Ending ending;
  private final Citation at;
  private final MemoryMap map;
  private final List<LoadedModule> modules;

  Backtrace(Ending ending, Citation at) {
    this.ending = ending;
    this.at = at;
    List<Mapping> mappings =
        ProcMaps.parse(new TextFile(at.source(), ending.maps()), 0, ending.maps().size()).stream()
            .map(
                one ->
                    new Mapping(
                        one.start(),
                        one.end(),
                        one.permissions(),
                        one.offset(),
                        one.path(),
                        one.deleted(),
                        at))
            .toList();
    map = new MemoryMap(mappings, ending.mapsComplete());
    modules = map.modules();
  }

  Ending ending() {
    return ending;
  }

  MemoryMap map() {
    return map;
  }

  /** The frames outside the signal handler or the exit hook. */
  List<NativeFrame> fromTrigger() {
    Long pc = ending.machine().pc();
    Long sp = ending.machine().sp();
    if (pc == null || sp == null) {
      return ending.thread().frames();
    }
    List<NativeFrame> frames = from(pc);
    return frames.isEmpty() ? List.of(new NativeFrame(pc, sp, true, false)) : frames;
  }

  /** The frames from an instruction that a signal interrupted; none if it is not on this stack. */
  List<NativeFrame> from(long pc) {
    return ending.thread().frames().stream()
        .dropWhile(frame -> !frame.interrupted() || frame.pc() != pc)
        .toList();
  }

  /** Leaves out the library's own frames, and the Java frame at which unwinding stopped. */
  List<Frame> frames(List<NativeFrame> unwound) {
    List<Frame> frames = new ArrayList<>();
    for (NativeFrame raw : unwound) {
      Frame frame = place(raw.pc());
      if (raw.interrupted() || (frame.module() != null && !Modules.INQUEST.holds(frame))) {
        frames.add(frame);
      }
    }
    return frames;
  }

  /** Null if the JVM or its launcher chose to exit. */
  @Nullable Death death(List<Frame> frames, RecordedRun run) {
    if (ending.trigger() instanceof Ending.Exit exit) {
      Frame caller =
          frames.stream().filter(frame -> !Modules.C_LIBRARY.holds(frame)).findFirst().orElse(null);
      if (!isNativeExit(caller, run)) {
        return null;
      }
      String detail = exit.function() + "(" + (exit.status() == null ? "" : exit.status()) + ")";
      return new Death(
          Death.Kind.EXIT, null, caller == null ? null : caller.module(), null, detail, at);
    }
    Ending.Signal signal = (Ending.Signal) ending.trigger();
    if (signal.sender() != 0 && signal.sender() != run.recording().process().pid()) {
      return new Death(
          Death.Kind.KILLED, signal.name(), null, null, "sent by process " + signal.sender(), at);
    }
    String module = frames.isEmpty() ? null : frames.get(0).module();
    return new Death(Death.Kind.SIGNAL, signal.name(), module, null, detail(signal), at);
  }

  private @Nullable String detail(Ending.Signal signal) {
    Ending.CppException exception = ending.exception();
    if (signal.noStackLeft()) {
      return "the thread had no stack left";
    }
    if (ending.message() != null || exception == null) {
      return ending.message();
    }
    return Demangler.type(exception.type())
        + (exception.what() == null ? "" : ": " + exception.what());
  }

  /** A program that embeds a JVM may return from {@code main} without shutting it down. */
  private boolean isNativeExit(@Nullable Frame caller, RecordedRun run) {
    boolean inNativeCall =
        !ending.thread().javaFrames().isEmpty() || !run.recording().inFlight().isEmpty();
    if (caller == null) {
      return inNativeCall;
    }
    boolean inExecutable = !modules.isEmpty() && modules.get(0).name().equals(caller.module());
    boolean inLibrary = String.valueOf(caller.module()).matches(".*\\.(so|dylib|jnilib|tmp)\\b.*");
    return !Modules.JVM.holds(caller)
        && !Modules.JDK.holds(caller)
        && (inLibrary || !inExecutable || inNativeCall);
  }

  private Frame place(long pc) {
    LoadedModule module = modules.stream().filter(one -> one.contains(pc)).findFirst().orElse(null);
    String name = module == null ? null : module.name();
    return new Frame(
        Modules.JVM.matches(name) ? Frame.Kind.VM : Frame.Kind.NATIVE,
        pc,
        name,
        module == null ? null : pc - module.base(),
        null,
        null,
        0,
        Frame.Trust.UNWOUND,
        at);
  }
}
