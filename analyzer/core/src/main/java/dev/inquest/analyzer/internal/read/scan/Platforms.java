package dev.inquest.analyzer.internal.read.scan;

import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The many spellings of architectures and Java versions. */
public final class Platforms {
  private Platforms() {}

  /** The architecture with a name such as {@code amd64} or {@code ARM-64}; null for no name. */
  public static @Nullable Arch arch(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "" -> null;
      case "amd64", "x86_64", "x86-64", "x64" -> Arch.X86_64;
      case "aarch64", "arm64", "arm-64", "arm64e" -> Arch.AARCH64;
      case "x86", "i386", "i486", "i586", "i686" -> Arch.X86;
      case "arm", "aarch32" -> Arch.ARM;
      default -> Arch.OTHER;
    };
  }

  /** The major version: 8 for {@code 1.8.0_151} and for {@code 8.0_151}. */
  public static @Nullable Integer jdk(String version) {
    Long major = Scan.number(version, version.startsWith("1.") ? 2 : 0);
    return major == null || major > Byte.MAX_VALUE ? null : major.intValue();
  }
}
