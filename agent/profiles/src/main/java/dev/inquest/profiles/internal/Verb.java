package dev.inquest.profiles.internal;

import java.util.Locale;

/** What a call does to an object or to a counter. A profile spells these in lower case. */
public enum Verb {
  /** Makes an object, of which the caller holds the one reference. */
  CREATES,
  /** Hands out an object that the caller must not release. */
  BORROWS,
  /** Adds a reference. */
  RETAINS,
  /** Drops a reference; the last one ends the object. */
  RELEASES,
  /** Stores the pointer in the owner, which uses it after the call has returned. */
  KEEPS,
  /** Neither makes nor ends an object, whatever its name suggests. */
  USES,
  /** Parks an error in the calling thread's slot. */
  RAISES,
  /** Moves the error out of the calling thread's slot. */
  TAKES,
  /** Takes ids from a counter. */
  ALLOCATES,
  /** Gives ids up. */
  RETURNS,
  /** Uses an id as an index into the tables that the limit protects. */
  INDEXES,
  /** Rewinds a counter to its start. */
  RESETS;

  /** Whether the verb belongs under {@code counter}, and not under {@code object}. */
  public boolean counts() {
    return this == ALLOCATES || this == RETURNS || this == INDEXES || this == RESETS;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
