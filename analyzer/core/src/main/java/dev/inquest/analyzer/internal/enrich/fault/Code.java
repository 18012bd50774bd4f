package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.binary.internal.instruction.Instruction;
import dev.inquest.binary.internal.instruction.InstructionSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The machine code around a log's program counter. */
record Code(InstructionSet set, MemoryDump bytes, long pc) {
  private static final int LOOK_BACK = 16;

  /**
   * Null if the log lacks the bytes at the program counter, or their architecture is not decoded.
   */
  static @Nullable Code of(CrashLog log) {
    MemoryDump code = log.code();
    Cited<Long> pc = log.pc();
    Arch arch = log.platform().arch();
    if (code == null || pc == null || arch == null || !code.contains(pc.value())) {
      return null;
    }
    InstructionSet set =
        switch (arch) {
          case X86 -> InstructionSet.X86;
          case X86_64 -> InstructionSet.X86_64;
          case AARCH64 -> InstructionSet.AARCH64;
          case ARM, OTHER -> null;
        };
    return set == null ? null : new Code(set, code, pc.value());
  }

  @Nullable Instruction instruction() {
    return set.decode(bytes.from(pc), pc);
  }

  /** The constant that had just been added to a register, or 0. */
  long addedTo(String register) {
    int length = (int) Math.min(LOOK_BACK, pc - bytes.start());
    return set.addedBefore(Arrays.copyOf(bytes.from(pc - length), length), register);
  }
}
