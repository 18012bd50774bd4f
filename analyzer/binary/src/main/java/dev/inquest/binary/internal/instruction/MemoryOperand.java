package dev.inquest.binary.internal.instruction;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One memory access, at {@code base + index * scale + displacement}. Registers go by their full
 * names in lower case: {@code rax}, {@code x3}, {@code sp}.
 *
 * @param size the bytes touched, or 0 if that varies
 * @param alignment what the address must be a multiple of
 * @param addressBits where the sum wraps
 */
public record MemoryOperand(
    @Nullable String base,
    @Nullable Index index,
    long displacement,
    int size,
    boolean writes,
    int alignment,
    int addressBits) {
  /** How much of an index register counts. */
  public enum Extension {
    NONE,
    ZERO_32,
    SIGN_32
  }

  /** An index register and its scale. */
  public record Index(String register, Extension extension, int scale) {
    /** The register's value as the instruction sees it, before scaling. */
    public long extend(long value) {
      return switch (extension) {
        case NONE -> value;
        case ZERO_32 -> value & 0xffff_ffffL;
        case SIGN_32 -> (int) value;
      };
    }
  }

  /** The address, or null if a register that it needs is unknown. */
  public @Nullable Long address(Function<String, @Nullable Long> registers) {
    long sum = displacement;
    if (base != null) {
      Long value = registers.apply(base);
      if (value == null) {
        return null;
      }
      sum += value;
    }
    if (index != null) {
      Long value = registers.apply(index.register());
      if (value == null) {
        return null;
      }
      sum += index.extend(value) * index.scale();
    }
    return addressBits == 64 ? sum : sum & ((1L << addressBits) - 1);
  }
}
