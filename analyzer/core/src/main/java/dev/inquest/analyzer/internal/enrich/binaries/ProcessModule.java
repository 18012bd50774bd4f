package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Words;
import org.jspecify.annotations.Nullable;

/**
 * A library or executable of the process, as the evidence describes it.
 *
 * @param base where it was loaded, or 0 if unknown
 * @param buildId from the recording or the crash report, where either has one
 */
record ProcessModule(
    String path, long base, long end, @Nullable String buildId, boolean deleted, Owner owner) {

  /** Who ships a module. */
  enum Owner {
    APPLICATION,
    JDK,
    SYSTEM
  }

  String name() {
    return Words.fileName(path);
  }

  boolean contains(long address) {
    return Long.compareUnsigned(address - base, end - base) < 0;
  }
}
