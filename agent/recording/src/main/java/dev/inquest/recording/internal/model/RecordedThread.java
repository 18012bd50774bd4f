package dev.inquest.recording.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A Java thread.
 *
 * @param id the Java thread id, negated for a virtual thread
 * @param nativeId the kernel's thread id, which a crash log gives as {@code tid=}, or 0 if unknown;
 *     for a virtual thread inside a call, its carrier's
 * @param carrier the name of the carrier thread, for a virtual thread inside a call
 */
public record RecordedThread(long id, String name, long nativeId, @Nullable String carrier) {

  /** A thread of which only the id is known. */
  public static RecordedThread unnamed(long id) {
    return new RecordedThread(id, id < 0 ? "virtual thread #" + -id : "thread #" + id, 0, null);
  }

  public boolean isVirtual() {
    return id < 0;
  }
}
