package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;

/** The C types that have one width on every 64-bit platform. */
public final class Scalars {
  public static final int POINTER_SIZE = 8;
  public static final CType CHAR = integer("char", 1);
  public static final CType INT = integer("int", 4);
  public static final CType FLOAT = new CType.Scalar("float", 4, CType.Encoding.FLOAT);
  public static final CType DOUBLE = new CType.Scalar("double", 8, CType.Encoding.FLOAT);
  public static final CType ADDRESS = pointerTo(CType.VOID);

  private Scalars() {}

  public static CType integer(String name, long size) {
    return new CType.Scalar(name, size, CType.Encoding.SIGNED);
  }

  public static CType pointerTo(CType target) {
    return new CType.Pointer(target, POINTER_SIZE);
  }
}
