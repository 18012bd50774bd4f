package dev.inquest.analyzer.internal.evidence;

import java.util.Locale;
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
    OTHER;

    /** The system that a JVM calls by a name such as {@code Mac OS X}; null for no name. */
    public static @Nullable Os named(String name) {
      if (name.isEmpty()) {
        return null;
      }
      if (name.contains("Mac OS") || name.contains("macOS")) {
        return MACOS;
      }
      return name.contains("Windows") ? WINDOWS : name.contains("Linux") ? LINUX : OTHER;
    }
  }

  /** Reports spell these in lower case. */
  public enum Arch {
    X86_64,
    AARCH64,
    X86,
    ARM,
    OTHER;

    /** The architecture with a name such as {@code amd64} or {@code ARM-64}; null for no name. */
    public static @Nullable Arch named(String name) {
      return switch (name.toLowerCase(Locale.ROOT)) {
        case "" -> null;
        case "amd64", "x86_64", "x86-64", "x64" -> X86_64;
        case "aarch64", "arm64", "arm-64", "arm64e" -> AARCH64;
        case "x86", "i386", "i486", "i586", "i686" -> X86;
        case "arm", "aarch32" -> ARM;
        default -> OTHER;
      };
    }
  }

  /** Fills what this one does not know from another. */
  public Platform or(Platform other) {
    return new Platform(
        os != null ? os : other.os,
        arch != null ? arch : other.arch,
        jdk != null ? jdk : other.jdk);
  }
}
