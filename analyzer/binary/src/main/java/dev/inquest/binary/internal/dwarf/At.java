package dev.inquest.binary.internal.dwarf;

/** The attributes that are read, by their numbers in the DWARF standard. */
final class At {
  static final int LOCATION = 0x02;
  static final int NAME = 0x03;
  static final int BYTE_SIZE = 0x0b;
  static final int BIT_OFFSET = 0x0c;
  static final int BIT_SIZE = 0x0d;
  static final int STMT_LIST = 0x10;
  static final int LOW_PC = 0x11;
  static final int HIGH_PC = 0x12;
  static final int LANGUAGE = 0x13;
  static final int IMPORT = 0x18;
  static final int COMP_DIR = 0x1b;
  static final int PROTOTYPED = 0x27;
  static final int UPPER_BOUND = 0x2f;
  static final int ABSTRACT_ORIGIN = 0x31;

  static final int COUNT = 0x37;
  static final int DATA_MEMBER_LOCATION = 0x38;
  static final int DECL_FILE = 0x3a;
  static final int DECL_LINE = 0x3b;
  static final int DECLARATION = 0x3c;
  static final int ENCODING = 0x3e;
  static final int EXTERNAL = 0x3f;
  static final int SPECIFICATION = 0x47;
  static final int TYPE = 0x49;
  static final int VIRTUALITY = 0x4c;
  static final int RANGES = 0x55;
  static final int CALL_FILE = 0x58;
  static final int CALL_LINE = 0x59;
  static final int SIGNATURE = 0x69;
  static final int DATA_BIT_OFFSET = 0x6b;
  static final int LINKAGE_NAME = 0x6e;
  static final int STR_OFFSETS_BASE = 0x72;
  static final int ADDR_BASE = 0x73;
  static final int RNGLISTS_BASE = 0x74;
  static final int MIPS_LINKAGE_NAME = 0x2007;

  private At() {}
}
