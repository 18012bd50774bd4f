package dev.inquest.analyzer.internal.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory access that failed.
 *
 * @param reportedAddress what the log says, which is often wrong
 * @param address what the instruction really touched
 * @param pointer the value that the address was derived from, before any offset or index
 * @param text what the pointer spells
 * @param poison the name of the fill pattern in the pointer
 * @param flippedBit the one bit whose flip would make the pointer valid
 * @param instruction the faulting instruction, in assembly
 * @param evidence how the address was found and classed
 */
public record Fault(
    @Nullable Long reportedAddress,
    @Nullable Long address,
    @Nullable Long pointer,
    AddressClass addressClass,
    @Nullable String text,
    @Nullable String poison,
    @Nullable Access access,
    @Nullable Integer flippedBit,
    @Nullable String instruction,
    List<Claim> evidence) {
  /** The address that was touched, or failing that the one that was reported. */
  public @Nullable Long bestAddress() {
    return address != null ? address : reportedAddress;
  }

  /** Reports spell these in lower case. */
  public enum Access {
    READ,
    WRITE,
    EXECUTE
  }
}
