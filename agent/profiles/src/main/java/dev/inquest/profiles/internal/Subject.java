package dev.inquest.profiles.internal;

/** What a group of rules is about. Native events name it too. */
public sealed interface Subject {
  String name();

  /**
   * A type of object.
   *
   * @param counted whether it has a reference count
   * @param error whether it is an error that passes through a thread-local slot
   */
  record ObjectType(String name, boolean counted, boolean error) implements Subject {}

  /**
   * A source of ids.
   *
   * @param limit the first id that is out of bounds
   * @param recycled whether a returned id is handed out again
   */
  record Counter(String name, long limit, boolean recycled) implements Subject {}
}
