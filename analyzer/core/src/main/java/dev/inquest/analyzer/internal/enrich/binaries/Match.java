package dev.inquest.analyzer.internal.enrich.binaries;

/** How well a binary is shown to be the one that a process had loaded, weakest first. */
enum Match {
  /** It is another build, or nothing can be checked. */
  NONE,
  /** Its segments have the sizes of the mappings, which a small change would leave alone. */
  SIZES,
  /** Besides, a call precedes each return address that the log has in it. */
  CALLS,
  /** Besides, it has the instructions that the log dumped. */
  INSTRUCTIONS,
  BUILD_ID;

  boolean reaches(Match least) {
    return compareTo(least) >= 0;
  }
}
