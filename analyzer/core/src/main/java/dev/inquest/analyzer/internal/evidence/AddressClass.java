package dev.inquest.analyzer.internal.evidence;

/** What a bad address is. Reports spell these in lower case, with hyphens. */
public enum AddressClass {
  NULL,
  NEAR_NULL,
  TEXT,
  POISON,
  TRUNCATED_32,
  NON_CANONICAL_OTHER,
  STACK_GUARD,
  MAPPED_FILE_PAST_END,
  PROTECTED_MAPPING,
  UNMAPPED,
  BAD_PC,
  UNKNOWN;

  /** Whether the pointer holds something that never was an address. */
  public boolean isGarbage() {
    return this == TEXT || this == POISON || this == NON_CANONICAL_OTHER;
  }
}
