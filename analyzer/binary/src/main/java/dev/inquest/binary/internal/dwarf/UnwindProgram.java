package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.CallFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs call frame instructions up to one address. */
final class UnwindProgram {
  private static final int ADVANCE = 0x40;
  private static final int OFFSET = 0x80;
  private static final int RESTORE = 0xc0;
  private static final int NOP = 0x00;
  private static final int ADVANCE_1 = 0x02;
  private static final int ADVANCE_2 = 0x03;
  private static final int ADVANCE_4 = 0x04;
  private static final int OFFSET_EXTENDED = 0x05;
  private static final int RESTORE_EXTENDED = 0x06;
  private static final int SAME_VALUE = 0x08;
  private static final int REMEMBER = 0x0a;
  private static final int RECALL = 0x0b;
  private static final int BASE = 0x0c;
  private static final int BASE_REGISTER = 0x0d;
  private static final int BASE_OFFSET = 0x0e;
  private static final int OFFSET_SIGNED = 0x11;
  private static final int SIGN_RETURN_ADDRESS = 0x2d;
  private static final int ARGUMENTS_SIZE = 0x2e;
  private static final int MOST_REMEMBERED = 64;

  private final long codeFactor;
  private final long dataFactor;
  private final Deque<CallFrame> remembered = new ArrayDeque<>();
  private Map<Integer, Long> initial = Map.of();
  private Map<Integer, Long> saved = new HashMap<>();
  private int baseRegister;
  private long baseOffset;
  private long location;

  UnwindProgram(long codeFactor, long dataFactor) {
    this.codeFactor = codeFactor;
    this.dataFactor = dataFactor;
  }

  /** The rule at a distance into a function; null if an instruction before it is not supported. */
  @Nullable CallFrame run(Cursor common, Cursor own, long distance, int returnRegister) {
    for (Cursor in : List.of(common, own)) {
      initial = Map.copyOf(saved);
      while (in.remaining() > 0 && location <= distance) {
        if (!step(in)) {
          return null;
        }
      }
    }
    return new CallFrame(baseRegister, baseOffset, Map.copyOf(saved), returnRegister);
  }

  private boolean step(Cursor in) {
    int opcode = in.u8();
    int operand = opcode & 0x3f;
    switch (opcode < ADVANCE ? opcode : opcode & RESTORE) {
      case ADVANCE -> location += operand * codeFactor;
      case ADVANCE_1 -> location += in.u8() * codeFactor;
      case ADVANCE_2 -> location += in.u16() * codeFactor;
      case ADVANCE_4 -> location += in.u32() * codeFactor;
      case OFFSET -> saved.put(operand, in.uleb() * dataFactor);
      case OFFSET_EXTENDED -> saved.put((int) in.uleb(), in.uleb() * dataFactor);
      case OFFSET_SIGNED -> saved.put((int) in.uleb(), in.sleb() * dataFactor);
      case RESTORE -> restore(operand);
      case RESTORE_EXTENDED -> restore((int) in.uleb());
      case SAME_VALUE -> saved.remove((int) in.uleb());
      case BASE -> {
        baseRegister = (int) in.uleb();
        baseOffset = in.uleb();
      }
      case BASE_REGISTER -> baseRegister = (int) in.uleb();
      case BASE_OFFSET -> baseOffset = in.uleb();
      case REMEMBER ->
          remembered.push(new CallFrame(baseRegister, baseOffset, Map.copyOf(saved), 0));
      case RECALL -> {
        return recall();
      }
      case ARGUMENTS_SIZE -> in.uleb();
      case NOP, SIGN_RETURN_ADDRESS -> {}
      default -> {
        return false;
      }
    }
    return remembered.size() <= MOST_REMEMBERED;
  }

  private void restore(int register) {
    saved.compute(register, (key, current) -> initial.get(key));
  }

  private boolean recall() {
    CallFrame state = remembered.poll();
    if (state != null) {
      baseRegister = state.baseRegister();
      baseOffset = state.baseOffset();
      saved = new HashMap<>(state.saved());
    }
    return state != null;
  }
}
