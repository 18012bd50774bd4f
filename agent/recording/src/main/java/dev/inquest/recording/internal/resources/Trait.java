package dev.inquest.recording.internal.resources;

/** Something known about one life of an address. Recordings store a bit for each ordinal. */
public enum Trait {
  /** The address was handed out again later. */
  REUSED,
  /** A profile, and not inference, says what the calls mean. */
  PROFILED,
  /** Only the result's looks suggest that the call made it; it may be borrowed. */
  UNNAMED_CREATOR,
  /** A profile says that the caller does not own it. */
  BORROWED,
  /** The release may not have ended it: native code can hold references, or the call failed. */
  MAY_SURVIVE,
  /** It was closed, and another call may still be due to free it. */
  CLOSED_ONLY,
  /** The calls find it in a field of their receiver, so it is not among their arguments. */
  IN_FIELD,
  /** A profile says that its keeper uses it later. */
  KEPT_BY_PROFILE,
  /** The stored size is the creating call's one number, in a unit that is not known. */
  SIZE_IS_ARGUMENT;

  public int bit() {
    return 1 << ordinal();
  }

  public boolean in(int bits) {
    return (bits & bit()) != 0;
  }
}
