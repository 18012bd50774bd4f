package dev.inquest.binary.internal.instruction;

import dev.inquest.binary.internal.instruction.Arm64Word.Transfer;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** AArch64's SIMD structure loads and stores, {@code ld1} to {@code st4}. */
final class Arm64Structures {
  private static final List<String> ARRANGEMENTS =
      List.of("8b", "16b", "4h", "8h", "2s", "4s", "1d", "2d");

  private Arm64Structures() {}

  static @Nullable Instruction decode(Arm64Word word) {
    boolean postIndexed = word.bit(23);
    Transfer transfer = word.bit(24) ? oneElement(word) : wholeRegisters(word);
    if (transfer == null || (!postIndexed && word.rs() != 0)) {
      return null;
    }
    String step = word.rs() == 31 ? "#" + transfer.size() : "x" + word.rs();
    return word.access(transfer, "[" + word.base() + "]" + (postIndexed ? ", " + step : ""), 0);
  }

  private static @Nullable Transfer wholeRegisters(Arm64Word word) {
    int opcode = word.bits(15, 12);
    int registers =
        switch (opcode) {
          case 0, 2 -> 4;
          case 4, 6 -> 3;
          case 8, 10 -> 2;
          case 7 -> 1;
          default -> 0;
        };
    int interleave = opcode % 4 == 0 ? registers : 1;
    String arrangement = arrangement(word);
    if (registers == 0 || word.bit(21) || (interleave > 1 && arrangement.equals("1d"))) {
      return null;
    }
    return transfer(
        word,
        interleave + " " + list(word, registers, arrangement),
        registers * (word.bit(30) ? 16 : 8));
  }

  private static @Nullable Transfer oneElement(Arm64Word word) {
    int registers = (word.bit(13) ? 2 : 0) + (word.bit(21) ? 1 : 0) + 1;
    int scale = word.bits(15, 14);
    if (scale == 3) {
      return !word.bit(22) || word.bit(12)
          ? null
          : transfer(
              word,
              registers + "r " + list(word, registers, arrangement(word)),
              registers << word.bits(11, 10));
    }
    // Four bits hold the lane; a wider element uses fewer, and the rest must be zero.
    int lane = (word.bit(30) ? 8 : 0) + word.bits(12, 10);
    if (scale == 2 && word.bit(10)) {
      scale = 3;
      lane--;
    }
    if (lane % (1 << scale) != 0) {
      return null;
    }
    String lanes = list(word, registers, "bhsd".substring(scale, scale + 1));
    return transfer(
        word, registers + " " + lanes + "[" + (lane >> scale) + "]", registers << scale);
  }

  private static Transfer transfer(Arm64Word word, String rest, int size) {
    return new Transfer((word.bit(22) ? "ld" : "st") + rest, size, !word.bit(22));
  }

  private static String arrangement(Arm64Word word) {
    return ARRANGEMENTS.get(word.bits(11, 10) * 2 + (word.bit(30) ? 1 : 0));
  }

  private static String list(Arm64Word word, int count, String suffix) {
    StringJoiner list = new StringJoiner(", ", "{ ", " }");
    for (int i = 0; i < count; i++) {
      list.add("v" + (word.rt() + i) % 32 + "." + suffix);
    }
    return list.toString();
  }
}
