package dev.inquest.recording.internal.lastwords;

import org.jspecify.annotations.Nullable;

/**
 * A JNI call that looked wrong by the history of its arguments.
 *
 * @param thread the kernel's id of the calling thread
 * @param site an address within the calling instruction, or the native method's own address
 * @param value the suspect argument
 * @param expected what the argument had to be, such as {@code class} or {@code method-id}
 */
public record JniMisuse(
    Kind kind,
    long thread,
    String function,
    long site,
    long value,
    String expected,
    @Nullable Origin origin) {

  /** The library spells these in lower case, with hyphens. */
  public enum Kind {
    /** A local reference whose native call has returned, or belongs to another thread. */
    STALE_LOCAL,
    /** A value that a static variable has held since an earlier call, but that is live again. */
    KEPT_LOCAL,
    DELETED,
    WRONG_TYPE,
    WRONG_THREAD,
    /** A null, after a JNI function of the same native call failed. */
    UNCHECKED_FAILURE,
    NULL,
    PENDING_EXCEPTION
  }

  /**
   * The earlier step that made or deleted the value, or that failed.
   *
   * @param function a JNI function, or {@code argument} for an argument of a native method
   * @param type what it made
   * @param holder the address of a static variable that kept the value, or 0
   * @param sought the name that a failed lookup was given, or empty
   */
  public record Origin(String function, long site, String type, long holder, String sought) {
    public boolean isArgument() {
      return function.equals("argument");
    }
  }
}
