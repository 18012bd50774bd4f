package dev.inquest.binary.internal.model;

import java.util.Map;

/**
 * How to find the caller from one instruction. Registers go by their DWARF numbers.
 *
 * @param baseRegister with {@code baseOffset}, gives the caller's stack pointer
 * @param saved where the caller's registers were stored, counted from the caller's stack pointer
 * @param returnRegister the register that holds the return address, once it has been restored
 */
public record CallFrame(
    int baseRegister, long baseOffset, Map<Integer, Long> saved, int returnRegister) {}
