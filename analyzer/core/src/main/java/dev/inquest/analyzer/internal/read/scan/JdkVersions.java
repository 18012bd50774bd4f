package dev.inquest.analyzer.internal.read.scan;

import org.jspecify.annotations.Nullable;

/** The many spellings of Java versions. */
public final class JdkVersions {
  private JdkVersions() {}

  /** The major version: 8 for {@code 1.8.0_151} and for {@code 8.0_151}. */
  public static @Nullable Integer major(String version) {
    Long major = Scan.number(version, version.startsWith("1.") ? 2 : 0);
    return major == null || major > Byte.MAX_VALUE ? null : major.intValue();
  }
}
