package dev.inquest.binary.internal.instruction;

import static dev.inquest.binary.internal.instruction.Arm64Word.general;
import static dev.inquest.binary.internal.instruction.Arm64Word.vector;

import dev.inquest.binary.internal.instruction.Arm64Word.Indexing;
import dev.inquest.binary.internal.instruction.Arm64Word.Transfer;
import dev.inquest.binary.internal.instruction.MemoryOperand.Extension;
import dev.inquest.binary.internal.instruction.MemoryOperand.Index;
import org.jspecify.annotations.Nullable;

/**
 * AArch64's loads and stores of one register or a pair. Prefetches never fault, so are left out.
 */
final class Arm64Transfers {
  private Arm64Transfers() {}

  static @Nullable Instruction decode(Arm64Word word, long address) {
    if (word.matches(0x3b00_0000, 0x1800_0000)) {
      return literal(word, address);
    }
    if (word.matches(0x3a00_0000, 0x2800_0000)) {
      return pair(word);
    }
    if (word.matches(0x3f20_0c00, 0x1900_0000)) {
      return immediate(word, single(word, "ldapur", "stlur"), Indexing.OFFSET);
    }
    if (word.matches(0x3b00_0000, 0x3900_0000)) {
      Transfer transfer = single(word, "ldr", "str");
      return transfer == null
          ? null
          : word.at(transfer, (long) word.bits(21, 10) * transfer.size(), Indexing.OFFSET);
    }
    if (word.matches(0x3b20_0000, 0x3800_0000)) {
      return switch (word.bits(11, 10)) {
        case 0 -> immediate(word, single(word, "ldur", "stur"), Indexing.OFFSET);
        case 1 -> immediate(word, single(word, "ldr", "str"), Indexing.POST);
        case 2 ->
            word.bit(26) ? null : immediate(word, single(word, "ldtr", "sttr"), Indexing.OFFSET);
        default -> immediate(word, single(word, "ldr", "str"), Indexing.PRE);
      };
    }
    if (word.matches(0x3b20_0c00, 0x3820_0800)) {
      return indexed(word);
    }
    return word.matches(0xff20_0400, 0xf820_0400) ? authenticated(word) : null;
  }

  private static @Nullable Transfer single(Arm64Word word, String load, String store) {
    int size = word.size();
    int opcode = word.bits(23, 22);
    if (word.bit(26)) {
      int scale = size + (opcode >= 2 ? 4 : 0);
      boolean writes = !word.bit(22);
      return scale > 4
          ? null
          : new Transfer(
              (writes ? store : load) + " " + vector(scale, word.rt()), 1 << scale, writes);
    }
    if (opcode < 2) {
      String name = (opcode == 0 ? store : load) + word.narrow();
      return new Transfer(name + " " + general(size == 3, word.rt()), 1 << size, opcode == 0);
    }
    if (size == 3 || (size == 2 && opcode == 3)) {
      return null;
    }
    String name = load + "s" + "bhw".charAt(size);
    return new Transfer(name + " " + general(opcode == 2, word.rt()), 1 << size, false);
  }

  private static @Nullable Instruction immediate(
      Arm64Word word, @Nullable Transfer transfer, Indexing indexing) {
    return transfer == null ? null : word.at(transfer, word.signed(20, 12), indexing);
  }

  private static @Nullable Instruction indexed(Arm64Word word) {
    Transfer transfer = single(word, "ldr", "str");
    if (transfer == null || !word.bit(14)) {
      return null;
    }
    boolean wide = word.bit(13);
    boolean signed = word.bit(15);
    int shift = word.bit(12) ? Integer.numberOfTrailingZeros(transfer.size()) : 0;
    String extend = wide ? (signed ? "sxtx" : "lsl") : (signed ? "sxtw" : "uxtw");
    String modifier =
        word.bit(12) ? ", " + extend + " #" + shift : extend.equals("lsl") ? "" : ", " + extend;
    Extension extension = wide ? Extension.NONE : signed ? Extension.SIGN_32 : Extension.ZERO_32;
    Index index = word.rs() == 31 ? null : new Index("x" + word.rs(), extension, 1 << shift);
    return Arm64Word.instruction(
        transfer,
        "[" + word.base() + ", " + general(wide, word.rs()) + modifier + "]",
        new MemoryOperand(word.base(), index, 0, transfer.size(), transfer.writes(), 1, 64));
  }

  private static @Nullable Instruction pair(Arm64Word word) {
    int opcode = word.size();
    int mode = word.bits(24, 23);
    boolean load = word.bit(22);
    boolean signExtends = !word.bit(26) && opcode == 1;
    if (opcode == 3 || (signExtends && (!load || mode == 0))) {
      return null;
    }
    int scale = 2 + (word.bit(26) ? opcode : opcode / 2);
    int second = word.bits(14, 10);
    String registers =
        word.bit(26)
            ? vector(scale, word.rt()) + ", " + vector(scale, second)
            : general(opcode != 0, word.rt()) + ", " + general(opcode != 0, second);
    String name = (load ? "ld" : "st") + (mode == 0 ? "np" : "p") + (signExtends ? "sw" : "");
    return word.at(
        new Transfer(name + " " + registers, 2 << scale, !load),
        (long) word.signed(21, 15) << scale,
        mode == 1 ? Indexing.POST : mode == 3 ? Indexing.PRE : Indexing.OFFSET);
  }

  private static @Nullable Instruction literal(Arm64Word word, long address) {
    int opcode = word.size();
    if (opcode == 3) {
      return null;
    }
    int scale = 2 + (word.bit(26) ? opcode : opcode % 2);
    String text =
        word.bit(26)
            ? "ldr " + vector(scale, word.rt())
            : (opcode == 2 ? "ldrsw " : "ldr ") + general(opcode != 0, word.rt());
    long offset = word.signed(23, 5) * 4L;
    return Arm64Word.instruction(
        new Transfer(text, 1 << scale, false),
        "#" + offset,
        new MemoryOperand(null, null, address + offset, 1 << scale, false, 1, 64));
  }

  private static Instruction authenticated(Arm64Word word) {
    long offset = (word.bits(20, 12) - (word.bit(22) ? 512 : 0)) * 8L;
    String text = (word.bit(23) ? "ldrab " : "ldraa ") + general(true, word.rt());
    return word.at(
        new Transfer(text, 8, false), offset, word.bit(11) ? Indexing.PRE : Indexing.OFFSET);
  }
}
