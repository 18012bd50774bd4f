package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.enrich.binaries.BinaryEvidence;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.BinaryFormat;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.tracked.Tracked;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the process believed about its native functions, beside what they really are. */
public final class BindingEvidence {
  public static final BindingEvidence NONE = new BindingEvidence(List.of(), List.of());

  private final List<BoundFunction> functions;
  private final List<Dispatch> dispatches;
  private final Map<NativeMethod, BoundFunction> byMethod = new IdentityHashMap<>();

  private BindingEvidence(List<BoundFunction> functions, List<Dispatch> dispatches) {
    this.functions = functions;
    this.dispatches = dispatches;
    functions.forEach(function -> byMethod.put(function.method(), function));
  }

  /** Reads what it needs of the process's libraries. One that cannot be read gives no evidence. */
  public static BindingEvidence gather(
      Platform platform,
      @Nullable CrashLog log,
      @Nullable RecordedRun run,
      Tracked tracked,
      BinaryEvidence binaries) {
    Target target = targetOf(platform);
    if (target == null) {
      return NONE;
    }
    return new BindingEvidence(
        run == null ? List.of() : new BoundFunctions(run, log, binaries, target).compare(),
        binaries.guarded(() -> new Dispatches(binaries, target).find(tracked, run), List.of()));
  }

  /** The JNA and FFM bindings and callbacks, and the JNI methods that were called. */
  public List<BoundFunction> functions() {
    return functions;
  }

  /** Calls from native code through a variadic pointer to a fixed function. */
  public List<Dispatch> dispatches() {
    return dispatches;
  }

  /** The binding behind a recorded call. */
  public @Nullable BoundFunction of(Call call) {
    return byMethod.get(call.method());
  }

  private static @Nullable Target targetOf(Platform platform) {
    if (platform.os() == null || platform.os() == Platform.Os.OTHER || platform.arch() == null) {
      return null;
    }
    BinaryFormat format =
        switch (platform.os()) {
          case MACOS -> BinaryFormat.MACH_O;
          case WINDOWS -> BinaryFormat.PE;
          default -> BinaryFormat.ELF;
        };
    return Target.of(format, Architecture.valueOf(platform.arch().name())).orElse(null);
  }
}
