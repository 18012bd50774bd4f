package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.model.Binary;

/**
 * A module of the process, with a binary that was shown to be the same build.
 *
 * @param path where the process had it, which is not always where it was found
 * @param base where it was loaded
 */
public record ProcessLibrary(String path, long base, Binary binary) {
  public String name() {
    return Words.fileName(path);
  }

  /** What a claim from this binary cites: its name, which is the same on every machine. */
  public Citation at() {
    return Citation.of(name());
  }

  /** Turns an address in the process into one of the binary's own. */
  public long fileAddress(long processAddress) {
    return processAddress - base + binary.baseAddress();
  }
}
