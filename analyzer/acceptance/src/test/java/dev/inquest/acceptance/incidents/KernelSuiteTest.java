package dev.inquest.acceptance.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The third incident's test runs, before and after the fix, under {@code compare}. */
class KernelSuiteTest {
  @Test
  void compareSeparatesWhatWasFixedFromWhatIsUnrelated(@TempDir Path work) throws IOException {
    assertThat(suite(work, "runtime-variadic", "before")).contains("46 of 103");
    assertThat(suite(work, "runtime-0.1.11", "after")).contains("4 of 103");

    JsonNode result =
        Product.inquest(work, "compare", "before", "after", "--format=json").succeeded().json();

    assertThat(result.at("/tests/fixed")).hasSize(42);
    assertThat(result.at("/tests/persisting"))
        .hasSize(4)
        .allMatch(test -> test.toString().contains("dot_"));
    assertThat(result.at("/tests/new")).isEmpty();
    assertThat(result.get("new")).isEmpty();
    assertThat(result.get("fixed").toString()).contains("variadic-mismatch");
    assertThat(result.get("persisting").toString())
        .contains("dot_product")
        .doesNotContain("variadic");
    assertThat(Product.inquest(work, "compare", "after", "before").status()).isEqualTo(1);
  }

  private static String suite(Path work, String runtime, String folder) throws IOException {
    List<String> command =
        Reference.built()
            .command(Reference.Host.JNI_17, runtime + " kernels", "suite.KernelSuite " + folder);
    return Finished.run(work, Map.of(), command).out();
  }
}
