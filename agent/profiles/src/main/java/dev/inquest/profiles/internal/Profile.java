package dev.inquest.profiles.internal;

import java.util.List;

/**
 * What the calls of one native library mean.
 *
 * @param source the file that it was read from
 * @param library the name that reports give the library
 */
public record Profile(String source, String library, List<Subject> subjects, List<Rule> rules) {
  /** The version of the format, which the first line of a profile states. */
  public static final int VERSION = 1;
}
