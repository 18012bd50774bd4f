package dev.inquest.acceptance.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Each source of prototypes explains a crash by itself, with no debug package in reach. */
class PrototypeSourcesTest {
  @TempDir Path work;

  @ParameterizedTest
  @CsvSource({
    "jna-calendar, struct-layout-mismatch, libc.decl",
    "jna-export, pointer-truncation, zlib.decl"
  })
  void theBuiltInTableNeedsNoCompiler(String program, String kind, String source) throws Exception {
    JsonNode cause = explain(Program.named(program, work).watch(), false).get("cause");

    assertThat(cause.get("kind").asString()).isEqualTo(kind);
    assertThat(cause.get("evidence").toString()).contains(source);
  }

  @Test
  void theSystemsHeadersKnowWhatTheTableDoesNot() throws Exception {
    Program.Watched run = Program.named("jna-string-result", work).watch();

    JsonNode cause = explain(run, true).get("cause");
    assertThat(cause.get("kind").asString()).isEqualTo("wrong-signature");
    assertThat(cause.get("evidence").toString()).contains("unistd.h:");
    assertThat(explain(run, false).get("cause").toString()).doesNotContain("wrong-signature");
  }

  @Test
  void aLibrarysOwnDebugInformationNeedsNoCompiler() throws Exception {
    JsonNode cause = explain(Program.named("jna-by-value", work).watch(), false).get("cause");

    assertThat(cause.get("kind").asString()).isEqualTo("wrong-signature");
    assertThat(cause.get("evidence").toString()).contains("native.c:");
  }

  @Test
  void theRecordingAloneShowsAPointerCutByAStrippedLibrarysBinding() throws Exception {
    Program program =
        Program.of(
            work,
            17,
            Map.of(
                "Main.java",
                """
                public class Main {
                  public interface Queue extends com.sun.jna.Library { int create(); int length(int queue); }
                  public static void main(String[] args) {
                    Queue library = com.sun.jna.Native.load("native", Queue.class);
                    library.length(library.create());
                  }
                }
                """,
                "native.c",
                """
                #include <stdlib.h>
                void *create(void) { return calloc(4, sizeof(int)); }
                int length(int *queue) { return queue[3]; }
                """),
            "jna");
    Finished.run(work, Needs.program("strip"), "libnative.so").succeeded();

    JsonNode cause = explain(program.watch(), false).get("cause");

    assertThat(cause.get("kind").asString()).isEqualTo("pointer-truncation");
    assertThat(cause.get("culprit").asString()).startsWith("Main$Queue.create");
  }

  private JsonNode explain(Program.Watched run, boolean withCompiler) throws IOException {
    String empty = Files.createDirectories(work.resolve("empty")).toString();
    Map<String, String> environment =
        Map.of("INQUEST_DEBUG_DIR", empty, "PATH", withCompiler ? System.getenv("PATH") : empty);
    List<Object> command = new ArrayList<>(Product.launcher());
    command.addAll(List.of("explain", "--format", "json", run.evidence()));
    return Finished.run(work, environment, command).succeeded().json().get("reports").get(0);
  }
}
