package dev.inquest.analyzer.internal.correlate;

import dev.inquest.analyzer.internal.evidence.Artifact;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rule by which two artefacts are of one process. */
final class Matching {
  /**
   * A log gives its start as a time to the second less an uptime, and an agent starts after its
   * JVM.
   */
  private static final Duration SLACK = Duration.ofSeconds(10);

  /** Old logs give local time without a usable zone; every zone is a multiple of this. */
  private static final Duration ZONE_STEP = Duration.ofMinutes(15);

  private static final Duration WIDEST_ZONE = Duration.ofHours(14);

  private Matching() {}

  /** The one candidate that is the same process, or null if none is or several might be. */
  static <T> @Nullable T find(
      Artifact.Identity wanted, List<T> candidates, Function<T, Artifact.Identity> identity) {
    List<T> samePid =
        candidates.stream().filter(one -> couldBe(wanted, identity.apply(one))).toList();
    List<T> sameRun =
        samePid.stream()
            .filter(
                one -> wanted.runId() != null && wanted.runId().equals(identity.apply(one).runId()))
            .toList();
    if (sameRun.size() == 1) {
      return sameRun.get(0);
    }
    List<T> pool = sameRun.isEmpty() ? samePid : sameRun;
    Optional<T> nearest =
        pool.stream()
            .filter(one -> apart(wanted, identity.apply(one)).compareTo(SLACK) <= 0)
            .min(Comparator.comparing(one -> apart(wanted, identity.apply(one))));
    if (nearest.isPresent()) {
      return nearest.get();
    }
    return pool.size() == 1 && isPlausibleAlone(wanted, identity.apply(pool.get(0)))
        ? pool.get(0)
        : null;
  }

  private static boolean couldBe(Artifact.Identity one, Artifact.Identity other) {
    return one.pid() != null
        && one.pid().equals(other.pid())
        && (one.runId() == null || other.runId() == null || one.runId().equals(other.runId()));
  }

  /** A log cut before its time has only its pid to go by. */
  private static boolean isPlausibleAlone(Artifact.Identity one, Artifact.Identity other) {
    if (one.started() == null || other.started() == null) {
      return true;
    }
    Duration apart = apart(one, other);
    return apart.compareTo(WIDEST_ZONE.plus(SLACK)) <= 0
        && apart.plus(SLACK).toSeconds() % ZONE_STEP.toSeconds() <= 2 * SLACK.toSeconds();
  }

  private static Duration apart(Artifact.Identity one, Artifact.Identity other) {
    return one.started() == null || other.started() == null
        ? Duration.ofDays(1)
        : Duration.between(one.started(), other.started()).abs();
  }
}
