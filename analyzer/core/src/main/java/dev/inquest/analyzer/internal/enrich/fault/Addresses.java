package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import org.jspecify.annotations.Nullable;

/** What an architecture makes of a pointer's bits. An unknown one is taken for x86-64. */
record Addresses(@Nullable Arch arch) {
  /** Linux keeps the first 64 KiB unmapped, as do macOS and Windows. */
  static final long NULL_ZONE = 0x1_0000;

  private static final long SMALL_NEGATIVE = -0x10_0000;

  boolean is64Bit() {
    return arch != Arch.X86 && arch != Arch.ARM;
  }

  /** AArch64 ignores the top byte, which may hold a tag. */
  long untagged(long address) {
    return arch == Arch.AARCH64 ? address << 8 >> 8 : address;
  }

  boolean isCanonical(long address) {
    long top = untagged(address) >> (arch == Arch.AARCH64 ? 48 : 47);
    return top == 0 || top == -1 || arch == Arch.OTHER;
  }

  /** Whether a value could point at something in user space. */
  boolean isPlausible(long value) {
    return untagged(value) >= NULL_ZONE && isCanonical(value);
  }

  static boolean isInNullZone(long address) {
    return Long.compareUnsigned(address, NULL_ZONE) < 0;
  }

  boolean isSignExtended(long pointer) {
    return is64Bit() && pointer == (int) pointer && pointer < SMALL_NEGATIVE;
  }
}
