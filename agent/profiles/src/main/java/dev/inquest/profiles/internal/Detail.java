package dev.inquest.profiles.internal;

import java.util.Locale;

/** A further value that a rule reads from its call, as {@code name=operand}. */
public enum Detail {
  /** The object whose end is also the end of this one; for ids, the object that holds them. */
  OWNER,
  /** The size in bytes, or that of one element when there is a count. */
  SIZE,
  /** How many elements or ids. */
  COUNT,
  /** The block that this call frees, as {@code realloc} does. */
  REPLACES,
  /** A string argument with an error's kind, which is recorded. */
  KIND,
  /** A string argument with an error's message, which is recorded. */
  MESSAGE,
  /** The error that caused this one. */
  CAUSE;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
