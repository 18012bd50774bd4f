package dev.inquest.analyzer.internal.evidence;

import org.jspecify.annotations.Nullable;

/**
 * How and where a process ended abnormally.
 *
 * @param signal the POSIX name, or on Windows the exception's name
 * @param module the file name of the library that holds the faulting instruction; null for Java
 *     code
 * @param symbol the function there, without an offset
 * @param detail the dying process's own words: a failed guarantee, an abort message, an exit status
 */
public record Death(
    Kind kind,
    @Nullable String signal,
    @Nullable String module,
    @Nullable String symbol,
    @Nullable String detail,
    Citation at) {
  /** Reports spell these in lower case, with hyphens. */
  public enum Kind {
    SIGNAL,
    OUT_OF_MEMORY,
    INTERNAL_ERROR,
    EXIT,
    KILLED,
    OTHER
  }
}
