package dev.inquest.binary.internal.instruction;

import static dev.inquest.binary.internal.instruction.Arm64Word.general;

import dev.inquest.binary.internal.instruction.Arm64Word.Transfer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AArch64's exclusive, ordered and atomic accesses, all of which need an aligned address. */
final class Arm64Atomics {
  private static final List<String> OPERATIONS =
      List.of("add", "clr", "eor", "set", "smax", "smin", "umax", "umin");
  private static final List<String> BASELINE = List.of();
  private static final List<String> LSE = List.of("lse");

  private Arm64Atomics() {}

  static @Nullable Instruction exclusive(Arm64Word word) {
    boolean load = word.bit(22);
    boolean ordered = word.bit(15);
    int size = 1 << word.size();
    String data = general(word.size() == 3, word.rt());
    if (word.bit(21) && (word.bit(23) || word.size() < 2)) {
      return compareAndSwap(word);
    }
    if (word.bit(23)) {
      String name = load ? (ordered ? "ldar" : "ldlar") : (ordered ? "stlr" : "stllr");
      return aligned(word, name + word.narrow() + " " + data, size, !load, BASELINE);
    }
    String name = load ? (ordered ? "ldax" : "ldx") : (ordered ? "stlx" : "stx");
    String status = load ? "" : general(false, word.rs()) + ", ";
    if (word.bit(21)) {
      String second = general(word.size() == 3, word.bits(14, 10));
      return aligned(word, name + "p " + status + data + ", " + second, 2 * size, !load, BASELINE);
    }
    return aligned(word, name + "r" + word.narrow() + " " + status + data, size, !load, BASELINE);
  }

  private static @Nullable Instruction compareAndSwap(Arm64Word word) {
    if (word.bits(14, 10) != 31) {
      return null;
    }
    String order = (word.bit(22) ? "a" : "") + (word.bit(15) ? "l" : "");
    if (word.bit(23)) {
      String text = "cas" + order + word.narrow() + " " + sourceAndTarget(word);
      return aligned(word, text, 1 << word.size(), true, LSE);
    }
    if (word.rs() % 2 != 0 || word.rt() % 2 != 0) {
      return null;
    }
    boolean wide = word.bit(30);
    String registers =
        String.join(
            ", ",
            general(wide, word.rs()),
            general(wide, word.rs() + 1),
            general(wide, word.rt()),
            general(wide, word.rt() + 1));
    return aligned(word, "casp" + order + " " + registers, wide ? 16 : 8, true, LSE);
  }

  static @Nullable Instruction readModifyWrite(Arm64Word word) {
    int operation = word.bits(15, 12);
    int size = 1 << word.size();
    boolean wide = word.size() == 3;
    String ending = (word.bit(23) ? "a" : "") + (word.bit(22) ? "l" : "") + word.narrow() + " ";
    if (operation == 12 && word.bits(23, 22) == 2 && word.rs() == 31) {
      String text = "ldapr" + word.narrow() + " " + general(wide, word.rt());
      return aligned(word, text, size, false, BASELINE);
    }
    if (operation > 8) {
      return null;
    }
    String text;
    if (operation == 8) {
      text = "swp" + ending + sourceAndTarget(word);
    } else if (word.rt() == 31 && !word.bit(23)) {
      text = "st" + OPERATIONS.get(operation) + ending + general(wide, word.rs());
    } else {
      text = "ld" + OPERATIONS.get(operation) + ending + sourceAndTarget(word);
    }
    return aligned(word, text, size, true, LSE);
  }

  private static String sourceAndTarget(Arm64Word word) {
    return general(word.size() == 3, word.rs()) + ", " + general(word.size() == 3, word.rt());
  }

  private static Instruction aligned(
      Arm64Word word, String text, int size, boolean writes, List<String> features) {
    return word.atBase(new Transfer(text, size, writes, size, features));
  }
}
