package dev.inquest.binary.internal.instruction;

import dev.inquest.binary.internal.instruction.Instruction.Kind;
import java.util.List;

/** An AArch64 instruction word, with the fields that its encodings share. */
record Arm64Word(int value) {
  /** When an immediate offset is added to the base, and whether the base keeps it. */
  enum Indexing {
    OFFSET,
    PRE,
    POST
  }

  /** What an instruction moves, apart from where. */
  record Transfer(String text, int size, boolean writes, int alignment, List<String> features) {
    Transfer(String text, int size, boolean writes) {
      this(text, size, writes, 1, List.of());
    }
  }

  boolean matches(int mask, int pattern) {
    return (value & mask) == pattern;
  }

  boolean bit(int position) {
    return (value >>> position & 1) != 0;
  }

  int bits(int high, int low) {
    return value >>> low & (1 << high - low + 1) - 1;
  }

  int signed(int high, int low) {
    return value << 31 - high >> 31 - high + low;
  }

  int size() {
    return bits(31, 30);
  }

  int rt() {
    return bits(4, 0);
  }

  int rs() {
    return bits(20, 16);
  }

  String base() {
    return bits(9, 5) == 31 ? "sp" : "x" + bits(9, 5);
  }

  static String general(boolean wide, int number) {
    return (wide ? "x" : "w") + (number == 31 ? "zr" : String.valueOf(number));
  }

  /** The floating-point register of {@code 1 << scale} bytes. */
  static String vector(int scale, int number) {
    return "bhsdq".charAt(scale) + String.valueOf(number);
  }

  /** The mnemonic's ending for a byte or a halfword. */
  String narrow() {
    return size() == 0 ? "b" : size() == 1 ? "h" : "";
  }

  Instruction atBase(Transfer transfer) {
    return at(transfer, 0, Indexing.OFFSET);
  }

  Instruction at(Transfer transfer, long offset, Indexing indexing) {
    String address =
        switch (indexing) {
          case OFFSET -> "[" + base() + (offset == 0 ? "" : ", #" + offset) + "]";
          case PRE -> "[" + base() + ", #" + offset + "]!";
          case POST -> "[" + base() + "], #" + offset;
        };
    return access(transfer, address, indexing == Indexing.POST ? 0 : offset);
  }

  Instruction access(Transfer transfer, String address, long displacement) {
    return instruction(
        transfer,
        address,
        new MemoryOperand(
            base(), null, displacement, transfer.size, transfer.writes, transfer.alignment, 64));
  }

  static Instruction instruction(Transfer transfer, String address, MemoryOperand operand) {
    return new Instruction(
        transfer.text + ", " + address, Kind.ORDINARY, List.of(operand), null, transfer.features);
  }
}
