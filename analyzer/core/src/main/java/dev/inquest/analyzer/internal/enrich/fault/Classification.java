package dev.inquest.analyzer.internal.enrich.fault;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import org.jspecify.annotations.Nullable;

/** The class of an address, what its pointer holds, and the sentence that says why. */
record Classification(
    AddressClass addressClass, @Nullable String text, @Nullable String poison, String reason) {
  Classification(AddressClass addressClass, String reason) {
    this(addressClass, null, null, reason);
  }
}
