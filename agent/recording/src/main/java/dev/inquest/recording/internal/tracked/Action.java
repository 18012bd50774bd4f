package dev.inquest.recording.internal.tracked;

/**
 * What an event reports. Recordings store the ordinal plus one, which up to {@link #DISPATCHED} is
 * the number in inquest.h.
 */
public enum Action {
  /**
   * The subject is an error, the operand its size or 0, the name its kind, the text its message.
   */
  CREATED,
  RETAINED,
  /** The subject is 0 where a profile knows of a raise but not of its object. */
  RAISED,
  TAKEN,
  RELEASED,
  /** The subject became the cause of the error in the operand. */
  CHAINED,
  /** The subject is the first id, or -1 for the next; the operand is how many. */
  ALLOCATED,
  /** The subject is the first id, the operand how many. */
  RETURNED,
  RESET,
  /** The value was stored at the address in the operand, for the id in the subject. */
  STORED,
  /** The subject is the callee, the operand the count of arguments, the name the pointer's. */
  DISPATCHED,
  /** A call from Java indexed the tables past the limit, with ids given as for ALLOCATED. */
  INDEXED,
  /**
   * A profile names a counter. The value is 1 if it recycles, the operand if allocating indexes.
   */
  DECLARED,
  /** A profile names the call that takes errors. */
  TAKES_DECLARED,
  /** A call handed out the subject without a reference. */
  BORROWED,
  /** A call was given the subject, which has to be alive. */
  USED,
  /** Its caller made this thread's native events from the sequence number in the subject on. */
  CALLED
}
