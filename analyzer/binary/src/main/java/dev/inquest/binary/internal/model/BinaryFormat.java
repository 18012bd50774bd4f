package dev.inquest.binary.internal.model;

/** The container format of a binary. */
public enum BinaryFormat {
  ELF,
  MACH_O,
  PE
}
