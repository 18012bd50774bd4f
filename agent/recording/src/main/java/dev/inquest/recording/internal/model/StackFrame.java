package dev.inquest.recording.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * One Java frame of a recorded stack.
 *
 * @param line the source line, or 0 if unknown
 * @param origin the jar or folder (ending in a slash) that the class came from, {@code jrt:/MODULE}
 *     for the JDK's classes, or null for a generated class
 */
public record StackFrame(
    String className, String method, @Nullable String file, int line, @Nullable String origin) {

  /** How the origin of a class of the JDK starts. */
  public static final String JDK_ORIGIN = "jrt:/";

  public boolean isJdk() {
    return origin != null && origin.startsWith(JDK_ORIGIN);
  }

  /** The frame as a Java stack trace prints it. */
  public String display() {
    String place = file == null ? "Unknown Source" : line > 0 ? file + ":" + line : file;
    return className + "." + method + "(" + place + ")";
  }
}
