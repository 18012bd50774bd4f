package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Fault;
import org.jspecify.annotations.Nullable;

/**
 * The access that failed, before its address is classed.
 *
 * @param pointer what the address was derived from
 * @param alignment what the instruction needs the address to be a multiple of
 * @param how the way that the address was found
 */
record Touch(long address, long pointer, Fault.@Nullable Access access, int alignment, Claim how) {
  boolean isMisaligned() {
    return address % alignment != 0;
  }
}
