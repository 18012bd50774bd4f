package dev.inquest.acceptance.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Product;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code matrix} on real commands. */
class VersionMatrixTest {
  @TempDir Path work;

  @Test
  void reproducesTheTableOfTheFirstIncident() throws Exception {
    List<String> command =
        Reference.built()
            .command(
                Reference.Host.JNI_17,
                "runtime-{runtime} client-{client}",
                "program.Errors object");

    JsonNode result =
        matrix(
            "--repeat=2",
            "--axis=client=0.1.3,0.1.11",
            "--axis=runtime=0.1.7,0.1.8,0.1.10,0.1.11",
            "--",
            command);

    assertThat(each(result, "cells", "/result"))
        .containsExactly(
            "passes", "fails", "fails", "fails", "not-run", "not-run", "passes", "passes");
    assertThat(each(result, "cells", "/cause/kind").subList(1, 4))
        .containsOnly("struct-layout-mismatch");
    // Without the profile no take is visible, which must not read as a lost error.
    assertThat(
            Reference.verdict(
                Product.explainOne(Path.of(result.at("/cells/7/evidence/0").asString()))))
        .isEqualTo("-; -");
    assertThat(each(result, "boundaries", "/change")).containsExactly("breaks", "mends", "mends");
    assertThat(result.at("/boundaries/0/before/runtime").asString()).isEqualTo("0.1.7");
    assertThat(result.at("/boundaries/0/after/runtime").asString()).isEqualTo("0.1.8");
  }

  @Test
  void valuesReachTheCommandAndItsEnvironmentUntouched() throws Exception {
    String value = "$(touch made) ; `touch made` * \"quoted\"";

    matrix("--axis=v=" + value, "--env=SEEN={v}", "--", "printenv", "SEEN");
    assertThat(work.resolve("inquest-out/cell-1-run-1/stdout.txt")).hasContent(value);
    matrix("--axis=v=" + value, "--", "printf", "%s", "{v}");
    assertThat(work.resolve("inquest-out/cell-1-run-1/stdout.txt")).hasContent(value);
    assertThat(work.resolve("made")).doesNotExist();
  }

  @Test
  void aRunThatNeverEndsFailsAndAMissingProgramIsNotRun() {
    JsonNode result =
        matrix("--timeout=1", "--repeat=1", "--axis=p=sleep,./missing", "--", "{p}", "600");

    assertThat(each(result, "cells", "/result")).containsExactly("fails", "not-run");
    assertThat(result.at("/cells/0/symptom").asString()).isEqualTo("timed out");
  }

  private JsonNode matrix(Object... arguments) {
    return Product.inquest(
            work,
            Stream.concat(Stream.of("matrix", "--format=json"), Stream.of(arguments)).toArray())
        .succeeded()
        .json();
  }

  private static List<String> each(JsonNode result, String array, String pointer) {
    return result.get(array).valueStream().map(item -> item.at(pointer).asString("")).toList();
  }
}
