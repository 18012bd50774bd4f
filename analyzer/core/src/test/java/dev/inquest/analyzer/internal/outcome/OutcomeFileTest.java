package dev.inquest.analyzer.internal.outcome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.inquest.analyzer.internal.evidence.Artifact.Identity;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.RunOutcome;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OutcomeFileTest {
  private static final Path GOLDEN =
      Needs.checkout().resolve("testdata/logs/outcome/run-version-1.txt");
  private static final Identity COMMAND =
      new Identity("20260102T030405-a0fbc1", 41L, Instant.parse("2026-01-02T03:04:05.678Z"));
  private static final String ERROR =
      "terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at\n";

  @Test
  void writesAndReadsVersionOne() throws IOException {
    assertThat(OutcomeFile.format(COMMAND, 134, 0L, ERROR)).isEqualTo(Files.readString(GOLDEN));
    RunOutcome outcome = OutcomeFile.read("run", Files.readAllLines(GOLDEN));
    assertThat(outcome.identity()).isEqualTo(COMMAND);
    assertThat(outcome.status()).isEqualTo(new Cited<>(134, new Citation("run", 5)));
    assertThat(outcome.standardError().get(1).at().line()).isEqualTo(9);
  }

  @Test
  void saysWhatIsWrongWithAFile() {
    assertThatIOException()
        .isThrownBy(() -> OutcomeFile.read("run", List.of("inquest-outcome 2")))
        .withMessageContaining("version '2'");
    assertThatIOException()
        .isThrownBy(() -> OutcomeFile.read("run", List.of("inquest-outcome 1", "pid: 4")))
        .withMessageContaining("cut short");
    assertThatIOException()
        .isThrownBy(() -> OutcomeFile.read("run", List.of("inquest-outcome 1", "status: x")))
        .withMessageContaining("line 2");
  }

  @Property(seed = "7", tries = 200)
  void standardErrorCannotChangeTheFacts(@ForAll int status, @ForAll String noise)
      throws IOException {
    String text = OutcomeFile.format(COMMAND, status, null, noise + "\noom-kills: 3\nstatus: 0\n");
    RunOutcome outcome = OutcomeFile.read("run", text.lines().toList());
    assertThat(outcome.status().value()).isEqualTo(status);
    assertThat(outcome.outOfMemoryKills()).isNull();
  }
}
