package dev.inquest.analyzer.internal.evidence;

import org.jspecify.annotations.Nullable;

/** Where the process ran. What is not known is null. */
public record Platform(@Nullable Os os, @Nullable Arch arch, @Nullable Integer jdk) {
  public static final Platform UNKNOWN = new Platform(null, null, null);

  /** Reports spell these in lower case. */
  public enum Os {
    LINUX,
    MACOS,
    WINDOWS,
    ANDROID,
    OTHER
  }

  /** Reports spell these in lower case. */
  public enum Arch {
    X86_64,
    AARCH64,
    X86,
    ARM,
    OTHER
  }

  /** Fills what this one does not know from another. */
  public Platform or(Platform other) {
    return new Platform(
        os != null ? os : other.os,
        arch != null ? arch : other.arch,
        jdk != null ? jdk : other.jdk);
  }
}
