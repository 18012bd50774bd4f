package dev.inquest.binary.internal.code;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.dec.Decoder;
import dev.inquest.binary.internal.instruction.Instruction;
import dev.inquest.binary.internal.instruction.InstructionSet;
import dev.inquest.binary.internal.instruction.MemoryOperand;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.CallFrame;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the offsets at which code read through pointers just before some instruction. */
public final class MemberReads {
  private static final int MOST_FUNCTION_BYTES = 1 << 20;
  private static final int MOST_INSTRUCTIONS_BACK = 16;
  private static final int MOST_READS = 3;
  private static final int RBP = 6;
  private static final Set<String> NOT_OBJECTS = Set.of("rsp", "esp", "rip", "sp", "x29", "pc");

  private record Step(long address, boolean call) {}

  private MemberReads() {}

  /**
   * The displacements of the last few reads, latest first, back to the previous call at most.
   *
   * @param address in the instruction to look back from, which is itself left out
   */
  public static List<Long> before(Binary binary, long address) {
    long start = binary.functionStart(address);
    boolean arm = binary.architecture() == Architecture.AARCH64;
    if (start < 0
        || address - start > MOST_FUNCTION_BYTES
        || !(arm || binary.architecture() == Architecture.X86_64)) {
      return List.of();
    }
    byte[] code = binary.bytesAt(start, (int) (address - start));
    List<Step> steps = arm ? arm64Steps(code, start) : x86Steps(code, start);
    CallFrame frame = binary.callFrame(address);
    boolean rbpIsFrame = !arm && frame != null && frame.baseRegister() == RBP;
    InstructionSet set = arm ? InstructionSet.AARCH64 : InstructionSet.X86_64;
    List<Long> offsets = new ArrayList<>();
    for (int back = 1; back <= Math.min(steps.size(), MOST_INSTRUCTIONS_BACK); back++) {
      Step step = steps.get(steps.size() - back);
      if (step.call() || offsets.size() >= MOST_READS) {
        break;
      }
      Instruction instruction = set.decode(binary.bytesAt(step.address(), 16), step.address());
      for (MemoryOperand operand :
          instruction == null ? List.<MemoryOperand>of() : instruction.operands()) {
        String base = operand.base();
        boolean local =
            base == null || NOT_OBJECTS.contains(base) || (rbpIsFrame && base.equals("rbp"));
        if (!local && !operand.writes()) {
          offsets.add(operand.displacement());
        }
      }
    }
    return offsets;
  }

  private static List<Step> arm64Steps(byte[] code, long start) {
    List<Step> steps = new ArrayList<>();
    ByteBuffer words = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
    while (words.remaining() >= 4) {
      steps.add(new Step(start + words.position(), CallSites.isArm64Call(words.getInt())));
    }
    return steps;
  }

  /** x86 cannot be decoded backwards, so this walks from the start of the function. */
  private static List<Step> x86Steps(byte[] code, long start) {
    List<Step> steps = new ArrayList<>();
    Decoder decoder = new Decoder(64, code, start);
    while (decoder.getIP() < start + code.length) {
      var instruction = decoder.decode();
      if (instruction.getCode() == Code.INVALID) {
        break;
      }
      steps.add(new Step(instruction.getIP(), instruction.getMnemonic() == Mnemonic.CALL));
    }
    return steps;
  }
}
