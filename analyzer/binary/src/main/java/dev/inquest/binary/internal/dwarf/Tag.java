package dev.inquest.binary.internal.dwarf;

/** The kinds of entry that are read, by their numbers in the DWARF standard. */
final class Tag {
  static final int ARRAY = 0x01;
  static final int CLASS = 0x02;
  static final int ENUMERATION = 0x04;
  static final int PARAMETER = 0x05;
  static final int BLOCK = 0x0b;
  static final int MEMBER = 0x0d;
  static final int POINTER = 0x0f;
  static final int REFERENCE = 0x10;
  static final int STRUCT = 0x13;
  static final int SUBROUTINE_TYPE = 0x15;
  static final int TYPEDEF = 0x16;
  static final int UNION = 0x17;
  static final int UNSPECIFIED_PARAMETERS = 0x18;
  static final int INHERITANCE = 0x1c;
  static final int INLINED = 0x1d;
  static final int POINTER_TO_MEMBER = 0x1f;
  static final int SUBRANGE = 0x21;
  static final int BASE_TYPE = 0x24;
  static final int CONST = 0x26;
  static final int SUBPROGRAM = 0x2e;

  static final int VARIABLE = 0x34;
  static final int VOLATILE = 0x35;
  static final int RESTRICT = 0x37;
  static final int NAMESPACE = 0x39;
  static final int UNSPECIFIED_TYPE = 0x3b;
  static final int IMPORTED_UNIT = 0x3d;
  static final int RVALUE_REFERENCE = 0x42;
  static final int ATOMIC = 0x47;
  static final int GNU_PARAMETER_PACK = 0x4108;

  private Tag() {}

  static boolean isAggregate(int tag) {
    return tag == STRUCT || tag == CLASS || tag == UNION;
  }
}
