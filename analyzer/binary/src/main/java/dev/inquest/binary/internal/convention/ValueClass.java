package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;

/** The classes of value that calling conventions tell apart. */
public enum ValueClass {
  VOID,
  INTEGER,
  FLOAT,
  POINTER,
  AGGREGATE;

  public static ValueClass of(CType type) {
    CType resolved = type.resolved();
    if (resolved instanceof CType.Scalar scalar) {
      return scalar.encoding() == CType.Encoding.FLOAT ? FLOAT : INTEGER;
    }
    if (resolved instanceof CType.EnumType) {
      return INTEGER;
    }
    if (resolved instanceof CType.Aggregate || resolved instanceof CType.ArrayType) {
      return AGGREGATE;
    }
    return resolved instanceof CType.VoidType ? VOID : POINTER;
  }
}
