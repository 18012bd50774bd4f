package dev.inquest.analyzer.internal.detect.death;

import dev.inquest.analyzer.internal.detect.Detector;
import java.util.List;

/** The detectors of deaths that leave no crash log, and of mistakes inside native code. */
public final class DeathDetectors {
  private DeathDetectors() {}

  public static List<Detector> all() {
    return List.of(
        new NativeExit(),
        new PlainAbort(),
        new UncaughtException(),
        new FailedAssertion(),
        new MemoryCheck(),
        new NativeStackOverflow(),
        new MisusedJni(),
        new CheckedJni(),
        new OutOfMemoryKill(),
        new HungErrorHandler());
  }
}
