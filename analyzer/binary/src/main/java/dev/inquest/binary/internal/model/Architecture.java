package dev.inquest.binary.internal.model;

/** The processor that a binary was built for. */
public enum Architecture {
  X86_64,
  AARCH64,
  X86,
  ARM,
  OTHER
}
