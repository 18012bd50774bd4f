package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.SourceFrame;
import dev.inquest.binary.internal.model.SourcePlace;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.symbol.Demangler;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns modules and offsets into functions, files, lines and inlined frames. */
final class Symbolizer {
  /** A stack overflow repeats its frames without end. */
  private static final int MOST_FRAMES = 256;

  private final ProcessLibraries libraries;
  private final @Nullable Long pc;
  private final List<Frame> frames = new ArrayList<>();
  private final List<CodePoint> points = new ArrayList<>();
  private final Set<ProcessModule> missing = new LinkedHashSet<>();
  private boolean leftTheJdk;

  Symbolizer(ProcessLibraries libraries, @Nullable Long pc, List<Frame> stack) {
    this.libraries = libraries;
    this.pc = pc;
    for (int i = 0; i < stack.size(); i++) {
      Frame frame = stack.get(i);
      CodePoint point = i < MOST_FRAMES && StackRecovery.inLibrary(frame) ? locate(frame) : null;
      if (point != null) {
        points.add(point);
      }
      frames.addAll(point == null ? List.of(demangled(frame)) : describe(point));
    }
  }

  List<Frame> frames() {
    return List.copyOf(frames);
  }

  List<CodePoint> points() {
    return List.copyOf(points);
  }

  /** The application's modules on the stack whose binaries were not found. */
  Set<ProcessModule> missing() {
    return missing;
  }

  private @Nullable CodePoint locate(Frame frame) {
    ProcessModule module = libraries.modules().of(frame);
    Long address = libraries.modules().addressOf(frame);
    if (module == null || address == null) {
      return null;
    }
    // The JVM's frames under the application's only show how Java code was started.
    if (module.owner() == ProcessModule.Owner.JDK && (leftTheJdk || frame.symbol() != null)) {
      return null;
    }
    leftTheJdk |= module.owner() == ProcessModule.Owner.APPLICATION;
    ProcessLibrary library = libraries.of(module);
    if (library == null) {
      if (module.owner() == ProcessModule.Owner.APPLICATION
          && frame.trust() != Frame.Trust.SCANNED) {
        missing.add(module);
      }
      return null;
    }
    // A return address may already belong to the next line, or to the next function.
    boolean faulting = address.equals(pc) && points.isEmpty();
    return new CodePoint(frame, library, library.fileAddress(address) - (faulting ? 0 : 1));
  }

  /** The frames at a point, inlined ones first. */
  List<Frame> describe(CodePoint point) {
    Binary binary = point.library().binary();
    List<SourceFrame> source =
        libraries.guarded(() -> sourceFrames(binary, point.address()), List.of());
    Optional<Symbol> symbol =
        libraries.guarded(
            () -> Optional.ofNullable(binary.symbols().containing(point.address())),
            Optional.empty());
    Frame frame = demangled(point.frame());
    String fallback = symbol.map(it -> Demangler.name(it.name())).orElse(frame.symbol());
    if (source.isEmpty()) {
      return List.of(frame.withSymbol(fallback));
    }
    // glibc's free is __libc_free in its source; callers know a function by its exported name.
    boolean exportedFromC =
        symbol.filter(it -> it.exported() && !it.name().startsWith("_Z")).isPresent();
    List<Frame> described = new ArrayList<>();
    for (SourceFrame each : source) {
      SourcePlace place = each.place();
      String function = each.function() == null ? null : Demangler.brief(each.function());
      boolean ownName = each.inlined() || (function != null && !exportedFromC);
      described.add(
          copy(
              frame,
              ownName ? function : fallback,
              place == null ? null : place.fileName(),
              place == null ? 0 : place.line(),
              each.inlined() && frame.trust() != Frame.Trust.SCANNED
                  ? Frame.Trust.INLINED
                  : frame.trust()));
    }
    return described;
  }

  private static List<SourceFrame> sourceFrames(Binary binary, long address) {
    DebugInfo info = binary.debugInfo();
    return info == null ? List.of() : info.framesAt(address);
  }

  private static Frame demangled(Frame frame) {
    String symbol = frame.symbol();
    return symbol == null || frame.kind() == Frame.Kind.JAVA || !symbol.startsWith("_")
        ? frame
        : frame.withSymbol(Demangler.name(symbol));
  }

  private static Frame copy(
      Frame frame, @Nullable String symbol, @Nullable String file, int line, Frame.Trust trust) {
    return new Frame(
        frame.kind(),
        frame.address(),
        frame.module(),
        frame.offset(),
        symbol,
        file,
        line,
        trust,
        frame.at());
  }
}
