package dev.inquest.analyzer.internal.bindings.compare;

/** The ways in which a binding can differ from its function. */
public enum Flaw {
  /** C has a pointer where Java has a narrower integer. */
  POINTER_CUT("pointer-truncation"),
  /** C has a pointer where Java has an integer that is wide enough to hold one. */
  NUMBER_FOR_POINTER("wrong-signature"),
  /** C has an integer where Java has a pointer. */
  POINTER_FOR_NUMBER("wrong-signature"),
  /** Both have an integer, but not of one width. */
  WIDTH("wrong-signature"),
  /** The callee looks for the value in another place or encoding. */
  PASSING("wrong-signature"),
  /** Both have a pointer, but to different things. */
  POINTEE("wrong-signature"),
  ARITY("wrong-signature"),
  LAYOUT("struct-layout-mismatch"),
  VARIADIC("variadic-mismatch");

  private final String kind;

  Flaw(String kind) {
    this.kind = kind;
  }

  /** The kind of finding that reports it. */
  public String kind() {
    return kind;
  }
}
