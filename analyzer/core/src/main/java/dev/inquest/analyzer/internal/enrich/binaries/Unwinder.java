package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.binary.internal.code.CallSites;
import dev.inquest.binary.internal.model.CallFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks the dumped top of a stack by the libraries' unwind tables, which need no frame pointer. */
final class Unwinder {
  private static final int MOST_FRAMES = 256;
  private static final int X86_64_STACK = 7;
  private static final int X86_64_RETURN = 16;
  private static final int ARM_LINK = 30;
  private static final int ARM_STACK = 31;
  private static final List<String> X86_64_REGISTERS =
      List.of("rax rdx rcx rbx rsi rdi rbp rsp r8 r9 r10 r11 r12 r13 r14 r15".split(" "));

  /** Signed return addresses on AArch64 carry their signature in the upper bits. */
  static final long ADDRESS_BITS = (1L << 48) - 1;

  /**
   * How far a walk came.
   *
   * @param callers return addresses, innermost first
   * @param stackPointer that of the outermost frame
   * @param reachedJava whether the last caller is code of the JVM's own making
   */
  record Walk(List<Long> callers, long stackPointer, boolean reachedJava) {}

  private final CrashLog log;
  private final ProcessLibraries libraries;
  private final MemoryDump stack;
  private final boolean arm;
  private final int stackRegister;
  private final Map<Integer, Long> registers = new HashMap<>();

  Unwinder(CrashLog log, ProcessLibraries libraries, MemoryDump stack) {
    this.log = log;
    this.libraries = libraries;
    this.stack = stack;
    arm = log.platform().arch() == Platform.Arch.AARCH64;
    stackRegister = arm ? ARM_STACK : X86_64_STACK;
    for (int number = 0; number < (arm ? ARM_STACK : X86_64_REGISTERS.size()); number++) {
      Long value = log.registers().value(arm ? "x" + number : X86_64_REGISTERS.get(number));
      if (value != null) {
        registers.put(number, value);
      }
    }
  }

  Walk from(long pc, long sp) {
    registers.put(stackRegister, sp);
    List<Long> callers = new ArrayList<>();
    long reached = sp;
    long instruction = pc;
    while (callers.size() < MOST_FRAMES) {
      Long caller = step(instruction, callers.isEmpty());
      if (caller == null || !isReturnAddress(caller)) {
        return new Walk(callers, reached, caller != null && isGenerated(log, caller));
      }
      callers.add(caller);
      reached = registers.getOrDefault(stackRegister, sp);
      instruction = caller - 1;
    }
    return new Walk(callers, reached, false);
  }

  /** Whether an address is in the interpreter, a stub or compiled Java code. */
  static boolean isGenerated(CrashLog log, long address) {
    Mapping mapping = log.memoryMap().find(address);
    return mapping != null && mapping.isExecutable() && mapping.path() == null;
  }

  /** An overwritten stack gives any value, so each is checked where its library is at hand. */
  private boolean isReturnAddress(long address) {
    ProcessLibrary library = libraries.at(address);
    if (library != null && library.binary().functionStart(library.fileAddress(address - 1)) >= 0) {
      return CallSites.endsAt(library.binary(), library.fileAddress(address));
    }
    Mapping mapping = log.memoryMap().find(address);
    return mapping != null && mapping.isExecutable() && mapping.isFile();
  }

  private @Nullable CallFrame ruleAt(long instruction) {
    ProcessLibrary library = libraries.at(instruction);
    return library == null ? null : library.binary().callFrame(library.fileAddress(instruction));
  }

  /** Whether a call has just gone to an address that holds no code. */
  private boolean isWildCall(long pc) {
    Mapping mapping = log.memoryMap().find(pc);
    if (mapping != null ? mapping.isExecutable() : !log.memoryMap().complete()) {
      return false;
    }
    Long caller =
        arm
            ? registers.get(ARM_LINK)
            : stack.read(registers.getOrDefault(stackRegister, 0L), Long.BYTES);
    ProcessLibrary library = caller == null ? null : libraries.at(caller);
    return caller != null
        && library != null
        && CallSites.endsAt(library.binary(), library.fileAddress(caller));
  }

  /** The rule at the first instruction of any function. */
  private CallFrame onEntry() {
    return arm
        ? new CallFrame(stackRegister, 0, Map.of(), ARM_LINK)
        : new CallFrame(
            stackRegister, Long.BYTES, Map.of(X86_64_RETURN, (long) -Long.BYTES), X86_64_RETURN);
  }

  /** Moves the registers to the caller's frame, and gives the return address. */
  private @Nullable Long step(long instruction, boolean innermost) {
    CallFrame rule = innermost && isWildCall(instruction) ? onEntry() : ruleAt(instruction);
    Long base = rule == null ? null : registers.get(rule.baseRegister());
    if (rule == null || base == null) {
      return null;
    }
    long callerSp = base + rule.baseOffset();
    long ownSp = registers.getOrDefault(stackRegister, callerSp);
    // Only a leaf can still hold its return address in a register, and use no stack.
    if (innermost
        ? callerSp < ownSp
        : callerSp <= ownSp || !rule.saved().containsKey(rule.returnRegister())) {
      return null;
    }
    rule.saved()
        .forEach(
            (number, offset) ->
                registers.compute(number, (key, old) -> stack.read(callerSp + offset, Long.BYTES)));
    registers.put(stackRegister, callerSp);
    Long address = registers.get(rule.returnRegister());
    return address == null ? null : arm ? address & ADDRESS_BITS : address;
  }
}
