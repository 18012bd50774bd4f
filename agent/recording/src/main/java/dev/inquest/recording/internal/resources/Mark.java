package dev.inquest.recording.internal.resources;

/**
 * Who did something to a resource, as the table stores it.
 *
 * @param time nanoseconds since the recording began
 * @param method the native method's id, or 0
 * @param stack the stack's id; negated if it was taken at an earlier, similar event; 0 for none
 * @param other the owner for a creation, the keeper for a keeping, and for a release the id of a
 *     thread that was using the resource; else 0
 */
public record Mark(long time, long thread, int method, int stack, long other) {
  /** The same event, about another resource. */
  public Mark with(long another) {
    return new Mark(time, thread, method, stack, another);
  }
}
