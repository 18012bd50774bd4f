package dev.inquest.recording.internal.lastwords;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the last-words library wrote.
 *
 * @param full whether it also watched for stack overflows, {@code _exit} and JNI misuse
 * @param jvmChecksJni whether the JVM is known to have run with {@code -Xcheck:jni}
 * @param vmEnded whether the JVM shut down by its own will, {@code Runtime.halt} included
 * @param misuses suspect JNI calls, oldest first; the first of each call site
 */
public record LastWords(
    boolean full,
    boolean jvmChecksJni,
    boolean vmEnded,
    @Nullable Ending ending,
    List<JniMisuse> misuses) {
  /** For a process without the library. */
  public static final LastWords NONE = new LastWords(false, false, false, null, List.of());

  /** Whether a stack overflow would have been seen. */
  public boolean watchedStacks() {
    return full && !jvmChecksJni;
  }
}
