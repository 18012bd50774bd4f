package dev.inquest.binary.internal.instruction;

import org.jspecify.annotations.Nullable;

/** The instruction sets that can be decoded. */
public enum InstructionSet {
  X86,
  X86_64,
  AARCH64;

  /**
   * Decodes the instruction at the start of {@code code}.
   *
   * @param address where it was in memory
   * @return null if the bytes end before it does
   */
  public @Nullable Instruction decode(byte[] code, long address) {
    return this == AARCH64
        ? Arm64Decoder.decode(code, address)
        : X86Decoder.decode(code, address, this == X86 ? 32 : 64);
  }

  /**
   * The constant that the code leading up to an instruction had just added to a register, or 0.
   * Unoptimized code reaches a member in this way, and not through the instruction's displacement.
   */
  public long addedBefore(byte[] leadingUp, String register) {
    return this == AARCH64
        ? Arm64Decoder.addedBefore(leadingUp, register)
        : X86Decoder.addedBefore(leadingUp, register, this == X86 ? 32 : 64);
  }
}
