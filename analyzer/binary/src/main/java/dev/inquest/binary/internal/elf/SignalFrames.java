package dev.inquest.binary.internal.elf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.Architecture;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state that the kernel saved on a stack when it delivered a fault. HotSpot handles the
 * fault, writes its log and aborts, so a JVM's core itself shows only the abort.
 */
final class SignalFrames {
  private static final Set<Long> FAULTS = Set.of(4L, 7L, 8L, 11L);
  private static final int FRAME_BYTES = 592;
  private static final int UC_LINK = 8;

  /** Where the parts of a frame lie, from its start. */
  private record Shape(
      int info, int context, int firstRegister, List<String> registers, String pc) {}

  private static final Shape X86_64 =
      new Shape(
          304,
          0,
          40,
          List.of(
              "r8 r9 r10 r11 r12 r13 r14 r15 rdi rsi rbp rbx rdx rax rcx rsp rip eflags cs err trapno"
                  .split(" ")),
          "rip");
  private static final Shape AARCH64 = new Shape(0, 128, 312, CoreFile.AARCH64_REGISTERS, "pc");

  private SignalFrames() {}

  /**
   * The first fault, which is the outermost. The JVM survives many faults whose frames linger, so
   * only one whose program counter is among the unwound addresses counts.
   */
  static CoreFile.@Nullable Stop firstFault(
      Cursor stack, Architecture architecture, List<Long> unwound) {
    Shape shape = architecture == Architecture.AARCH64 ? AARCH64 : X86_64;
    int pcOffset = shape.firstRegister() + Long.BYTES * shape.registers().indexOf(shape.pc());
    for (int start = (stack.size() - FRAME_BYTES) & -Long.BYTES; start >= 0; start -= Long.BYTES) {
      if (FAULTS.contains(stack.seek(start + shape.info()).u64())
          && stack.seek(start + shape.context() + UC_LINK).u64() == 0
          && unwound.contains(stack.seek(start + pcOffset).u64())) {
        stack.seek(start + shape.firstRegister());
        Map<String, Long> registers = CoreFile.readRegisters(stack, shape.registers());
        return new CoreFile.Stop(
            CoreFile.readSignal(stack.slice(start + shape.info(), 24, "a signal")), registers);
      }
    }
    return null;
  }
}
