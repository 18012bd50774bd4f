package dev.inquest.recording.internal.model;

/**
 * Something that the recording lacks, so that silence is not read as innocence.
 *
 * @param what a phrase that can follow the count
 */
public record Loss(Cause cause, String what, long count) {

  /** Why it is missing. Recordings store the ordinal. */
  public enum Cause {
    /** Newer events took its place, as they do in any long run. */
    OVERWRITTEN,
    /** A bounded table was full. */
    DROPPED,
    /** The agent could not watch a class or a boundary. */
    NOT_INSTRUMENTED,
    /** The agent failed and turned recording off: nothing after that moment is known. */
    STOPPED,
    /** The file was cut short or damaged. */
    DAMAGED
  }
}
