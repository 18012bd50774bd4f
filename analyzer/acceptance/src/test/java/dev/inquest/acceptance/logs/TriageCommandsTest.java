package dev.inquest.acceptance.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code decode}, {@code triage} and {@code compare}, as a script sees them. */
class TriageCommandsTest {
  private static final Path LOGS = Needs.checkout().resolve("testdata/logs");

  @TempDir Path work;

  @Test
  void decodesHexDecimalAndRegisters() {
    JsonNode addresses =
        Product.inquest(
                work,
                "decode",
                "--format",
                "json",
                "RAX=0x6c616e7265746e49",
                "7809644666444607049",
                "-12")
            .succeeded()
            .json()
            .get("addresses");

    assertThat(addresses.valueStream().map(address -> address.get("text").asString("")).limit(2))
        .containsOnly("Internal");
    assertThat(addresses.get(2).get("address").asString()).isEqualTo("0xfffffffffffffff4");
  }

  @Test
  void refusesWhatIsNoAddress() {
    Finished finished = Product.inquest(work, "decode", "0xnope");

    assertThat(finished.status()).isEqualTo(2);
    assertThat(finished.err()).contains("'0xnope' is not an address");
  }

  @Test
  void onlyANewBugFailsAComparisonWithABaseline() {
    JsonNode buckets =
        Product.inquest(
                work,
                "triage",
                "--format",
                "json",
                "--save-baseline",
                "known.json",
                LOGS.resolve("near-null-17.log"),
                LOGS.resolve("text.log"))
            .succeeded()
            .json()
            .get("buckets");

    Finished same =
        Product.inquest(work, "compare", "known.json", LOGS.resolve("near-null-25.log"));
    Finished worse = Product.inquest(work, "compare", "known.json", LOGS.resolve("bad-pc.log"));

    assertThat(buckets).hasSize(2);
    assertThat(same.succeeded().out()).contains("0 new, 1 fixed, 1 still there");
    assertThat(worse.status()).isEqualTo(1);
    assertThat(worse.out()).contains("New: Crash in Main.call");
  }

  @Test
  void aMissingRunIsNeverTakenForACleanOne() {
    Finished finished = Product.inquest(work, "compare", LOGS, "absent");

    assertThat(finished.status()).isEqualTo(2);
    assertThat(finished.err()).contains("absent");
  }
}
