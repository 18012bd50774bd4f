package dev.inquest.binary.internal.instruction;

import dev.inquest.binary.internal.instruction.Instruction.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decodes the AArch64 instructions that can fault: loads, stores, indirect branches and traps. */
final class Arm64Decoder {
  private Arm64Decoder() {}

  static @Nullable Instruction decode(byte[] code, long address) {
    if (code.length < Integer.BYTES) {
      return null;
    }
    Arm64Word word = new Arm64Word(ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN).getInt());
    Instruction known =
        word.matches(0x0a00_0000, 0x0800_0000) ? loadOrStore(word, address) : control(word);
    if (known != null) {
      return known;
    }
    String text = String.format(Locale.ROOT, ".inst 0x%08x", word.value());
    // Bits 28 to 25 of 0010 are the scalable vector extension.
    List<String> features = word.bits(28, 25) == 2 ? List.of("sve") : List.of();
    return new Instruction(text, Kind.NOT_DECODED, List.of(), null, features);
  }

  static long addedBefore(byte[] code, String register) {
    if (code.length < Integer.BYTES) {
      return 0;
    }
    Arm64Word word =
        new Arm64Word(
            ByteBuffer.wrap(code)
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt(code.length - Integer.BYTES));
    boolean addsInPlace =
        word.matches(0xffc0_0000, 0x9100_0000)
            && word.base().equals(register)
            && word.rt() == word.bits(9, 5);
    return addsInPlace ? word.bits(21, 10) : 0;
  }

  private static @Nullable Instruction loadOrStore(Arm64Word word, long address) {
    if (word.matches(0xbe00_0000, 0x0c00_0000)) {
      return Arm64Structures.decode(word);
    }
    if (word.matches(0x3f00_0000, 0x0800_0000)) {
      return Arm64Atomics.exclusive(word);
    }
    if (word.matches(0x3f20_0c00, 0x3820_0000)) {
      return Arm64Atomics.readModifyWrite(word);
    }
    return Arm64Transfers.decode(word, address);
  }

  private static @Nullable Instruction control(Arm64Word word) {
    if (word.matches(0xffff_0000, 0)) {
      return Instruction.of("udf #" + word.bits(15, 0), Kind.TRAP);
    }
    if (word.matches(0xffe0_001f, 0xd420_0000)) {
      return Instruction.of("brk #" + word.bits(20, 5), Kind.TRAP);
    }
    if (word.matches(0xffe0_001f, 0xd400_0001)) {
      return Instruction.of("svc #" + word.bits(20, 5), Kind.SYSTEM_CALL);
    }
    if (word.matches(0xffff_ffe0, 0xd50b_7420)) {
      // memset clears whole cache lines with this.
      String register = Arm64Word.general(true, word.rt());
      MemoryOperand line = new MemoryOperand(register, null, 0, 0, true, 1, 64);
      return new Instruction("dc zva, " + register, Kind.ORDINARY, List.of(line), null, List.of());
    }
    return word.matches(0xfe9f_f000, 0xd61f_0000) ? branch(word) : null;
  }

  private static @Nullable Instruction branch(Arm64Word word) {
    int operation = word.bits(22, 21);
    boolean authenticated = word.bit(11);
    if (operation == 3 || (!authenticated && (word.bit(24) || word.bit(10) || word.rt() != 0))) {
      return null;
    }
    String name = List.of("br", "blr", "ret").get(operation);
    String key = authenticated ? (word.bit(10) ? "ab" : "aa") : "";
    String target = Arm64Word.general(true, word.bits(9, 5));
    String text;
    if (operation == 2 && (authenticated || target.equals("x30"))) {
      target = "x30";
      text = name + key;
    } else if (word.bit(24)) {
      text = name + key + " " + target + ", " + (word.rt() == 31 ? "sp" : "x" + word.rt());
    } else {
      text = name + key + (authenticated ? "z " : " ") + target;
    }
    return new Instruction(text, Kind.INDIRECT_BRANCH, List.of(), target, List.of());
  }
}
