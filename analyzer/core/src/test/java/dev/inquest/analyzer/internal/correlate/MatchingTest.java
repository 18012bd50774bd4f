package dev.inquest.analyzer.internal.correlate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.evidence.Artifact.Identity;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class MatchingTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @Test
  void restartsOfPidOneAreToldApartByStartTime() {
    List<Identity> restarts = List.of(pidOne(null, 0), pidOne(null, 6), pidOne(null, 600));
    assertThat(find(pidOne(null, 5), restarts)).isEqualTo(restarts.get(1));
    assertThat(find(pidOne(null, 300), restarts)).isNull();
  }

  @Test
  void aLogWithoutATimeJoinsOnlyALoneRecording() {
    Identity cut = new Identity(null, 1L, null);
    assertThat(find(cut, List.of(pidOne(null, 0)))).isNotNull();
    assertThat(find(cut, List.of(pidOne(null, 0), pidOne(null, 60)))).isNull();
  }

  @Test
  void theRunIdDecides() {
    assertThat(find(pidOne("a", 0), List.of(pidOne("b", 0), pidOne("a", 99))).runId())
        .isEqualTo("a");
    assertThat(find(pidOne("a", 0), List.of(pidOne("b", 0)))).isNull();
  }

  @Test
  void aLogInLocalTimeStillJoins() {
    assertThat(find(pidOne(null, 2 * 3600 - 1), List.of(pidOne(null, 0)))).isNotNull();
    assertThat(find(pidOne(null, 2 * 3600 + 200), List.of(pidOne(null, 0)))).isNull();
  }

  private static Identity pidOne(String run, int seconds) {
    return new Identity(run, 1L, NOON.plusSeconds(seconds));
  }

  private static Identity find(Identity wanted, List<Identity> among) {
    return Matching.find(wanted, among, identity -> identity);
  }
}
