package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.enrich.death.Modules;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.binary.internal.code.CallSites;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Adds the callers that a crash log left out. HotSpot follows frame pointers, which most libraries
 * do not keep, so its stack skips frames or stops after one.
 */
final class StackRecovery {
  private static final int MOST_GUESSES = 8;
  private static final int MOST_SCANNED_BYTES = 4096;

  private final CrashLog log;
  private final ProcessLibraries libraries;
  private final ModuleList modules;
  private final MemoryDump stack;

  private StackRecovery(CrashLog log, ProcessLibraries libraries, MemoryDump stack) {
    this.log = log;
    this.libraries = libraries;
    this.modules = libraries.modules();
    this.stack = stack;
  }

  static List<Frame> of(CrashLog log, ProcessLibraries libraries) {
    MemoryDump stack = log.stackDump();
    Cited<Long> pc = log.pc();
    Cited<Long> sp = log.sp();
    Platform.Arch arch = log.platform().arch();
    List<Frame> reported = log.nativeFrames();
    if (stack == null
        || pc == null
        || sp == null
        || reported.isEmpty()
        || (arch != Platform.Arch.X86_64 && arch != Platform.Arch.AARCH64)
        || !inLibrary(reported.get(0))
        || Unwinder.isGenerated(log, pc.value())) {
      return reported;
    }
    return new StackRecovery(log, libraries, stack).recover(pc.value(), sp.value());
  }

  private List<Frame> recover(long pc, long sp) {
    Unwinder.Walk walk = new Unwinder(log, libraries, stack).from(pc, sp);
    List<Frame> rest = log.nativeFrames();
    // After a call to an unreadable address, HotSpot starts its stack at the caller.
    int top = indexOf(pc, rest) == 0 || modules.addressOf(rest.get(0)) == null ? 1 : 0;
    List<Frame> frames = new ArrayList<>(rest.subList(0, top));
    rest = rest.subList(top, rest.size());
    for (long caller : walk.callers()) {
      int index = indexOf(caller, rest);
      frames.add(index >= 0 ? rest.get(index) : frame(caller, Frame.Trust.UNWOUND));
      rest = rest.subList(index + 1, rest.size());
    }
    boolean logGoesOn = !rest.isEmpty() && inLibrary(rest.get(0)) && rest.get(0).module() != null;
    if (!walk.reachedJava() && !logGoesOn) {
      frames.addAll(scan(walk, rest.isEmpty()));
    }
    frames.subList(top, frames.size()).removeIf(Modules.INQUEST::holds);
    frames.addAll(skippedJavaFrames(rest));
    frames.addAll(rest);
    return frames;
  }

  /** A library without frame pointers also hides the native method that called it. */
  private List<Frame> skippedJavaFrames(List<Frame> rest) {
    List<Frame> java = log.javaFrames();
    boolean skipped =
        !rest.isEmpty()
            && java.size() > 1
            && rest.get(0).kind() == Frame.Kind.JAVA
            && !Objects.equals(rest.get(0).symbol(), java.get(0).symbol())
            && Objects.equals(rest.get(0).symbol(), java.get(1).symbol());
    return skipped ? java.subList(0, 1) : List.of();
  }

  private int indexOf(long address, List<Frame> frames) {
    for (int i = 0; i < frames.size() && inLibrary(frames.get(i)); i++) {
      if (Objects.equals(modules.addressOf(frames.get(i)), address)) {
        return i;
      }
    }
    return -1;
  }

  /** Words that look like return addresses. Some are left over from calls that have returned. */
  private List<Frame> scan(Unwinder.Walk walk, boolean logEnded) {
    List<Long> words = new ArrayList<>();
    Long link = walk.callers().isEmpty() ? log.registers().value("x30") : null;
    if (link != null) {
      words.add(link);
    }
    for (int offset = 0; offset < MOST_SCANNED_BYTES; offset += Long.BYTES) {
      Long word = stack.read(walk.stackPointer() + offset, Long.BYTES);
      if (word != null) {
        words.add(word);
      }
    }
    boolean arm = log.platform().arch() == Platform.Arch.AARCH64;
    Set<Long> guesses = new LinkedHashSet<>();
    for (long word : words) {
      long address = arm ? word & Unwinder.ADDRESS_BITS : word;
      if (guesses.size() == MOST_GUESSES
          || (!guesses.isEmpty() && Unwinder.isGenerated(log, address))) {
        break;
      }
      if (mayBeCaller(address, logEnded)) {
        guesses.add(address);
      }
    }
    return guesses.stream().map(address -> frame(address, Frame.Trust.SCANNED)).toList();
  }

  /** Without its binary a word cannot be checked, and is worth showing only for want of better. */
  private boolean mayBeCaller(long address, boolean logEnded) {
    ProcessModule module = modules.at(address);
    if (module == null || module.owner() == ProcessModule.Owner.JDK) {
      return false;
    }
    ProcessLibrary library = libraries.of(module);
    if (library != null) {
      return CallSites.endsAt(library.binary(), library.fileAddress(address));
    }
    Mapping mapping = log.memoryMap().find(address);
    return logEnded
        && module.owner() == ProcessModule.Owner.APPLICATION
        && mapping != null
        && mapping.isExecutable();
  }

  private Frame frame(long address, Frame.Trust trust) {
    ProcessModule module = modules.at(address);
    String name = module == null ? null : module.name();

    Long offset = module == null ? null : address - module.base();
    return new Frame(Frame.Kind.in(name), address, name, offset, null, null, 0, trust, stack.at());
  }

  static boolean inLibrary(Frame frame) {
    return frame.kind() == Frame.Kind.NATIVE || frame.kind() == Frame.Kind.VM;
  }
}
