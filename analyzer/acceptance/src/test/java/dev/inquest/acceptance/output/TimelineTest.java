package dev.inquest.acceptance.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code timeline}, on a database that was closed under its iterator. */
class TimelineTest {
  @Test
  void showsTheCloseAndTheFatalCallAndFiltersThem(@TempDir Path work) throws Exception {
    Path evidence = Program.named("rocks-ledger", work).watch().evidence();

    assertThat(Product.inquest(work, "timeline", evidence).succeeded().out())
        .containsSubsequence(
            "RocksDB.closeDatabase(",
            "released by",
            "Main.rollPeriod",
            "RocksDB.put(",
            "(the last of ",
            "RocksIterator.seekToFirst",
            "never returned");

    JsonNode closes = events(work, evidence, "--method", "closeDatabase");
    assertThat(closes).hasSize(1);
    String handle = closes.get(0).get("event").asString().replaceFirst(".*\\((.*)\\)", "$1");
    assertThat(events(work, evidence, "--handle", handle).values())
        .hasSizeGreaterThan(1)
        .allSatisfy(event -> assertThat(event.get("event").asString()).contains(handle));
    assertThat(events(work, evidence, "--thread", "nobody")).isEmpty();
  }

  private static JsonNode events(Path work, Path evidence, String... filter) {
    return Product.inquest(work, "timeline", "--format", "json", List.of(filter), evidence)
        .succeeded()
        .json()
        .at("/timelines/0/events");
  }
}
