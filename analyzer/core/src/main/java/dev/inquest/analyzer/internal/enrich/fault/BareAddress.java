package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.Platform;
import org.jspecify.annotations.Nullable;

/**
 * What a value is, judged without a process around it.
 *
 * @param reason the sentence that says why
 */
public record BareAddress(
    long value,
    AddressClass addressClass,
    @Nullable String text,
    @Nullable String poison,
    @Nullable Integer flippedBit,
    String reason) {
  private static final Addresses ADDRESSES = new Addresses(Platform.Arch.X86_64);

  public static BareAddress of(long value) {
    Classification verdict = isTypicalAddress(value) ? null : Values.content(value, null);
    if (verdict == null) {
      verdict = Values.shape(value, value, ADDRESSES);
    }
    if (verdict == null) {
      verdict = new Classification(AddressClass.UNKNOWN, ordinary(value));
    }
    Integer bit =
        verdict.addressClass() == AddressClass.NON_CANONICAL_OTHER
            ? Values.flippedBit(value, 47, Values::looksLikePointer)
            : null;
    return new BareAddress(
        value, verdict.addressClass(), verdict.text(), verdict.poison(), bit, verdict.reason());
  }

  /** Linux loads a program, and starts its heap, at an address whose top byte is U or V. */
  private static boolean isTypicalAddress(long value) {
    return (value >>> 40 == 'U' || value >>> 40 == 'V') && value % Long.BYTES == 0;
  }

  private static String ordinary(long value) {
    if (value < 0 && value == (int) value) {
      return "The value is "
          + value
          + ": an error code taken for a pointer, or null less an offset.";
    }
    return value >>> Integer.SIZE == 0
        ? "The value fits 32 bits. It may be an address, a number, or the low half of a pointer."
        : "The value looks like an ordinary address. Only the process's memory map can say more.";
  }
}
