package dev.inquest.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a project outside the checkout on the installed plugin, extension and API. */
class SampleProjectIT {
  private static final Path SAMPLES = Needs.checkout().resolve("testdata/samples");

  @TempDir Path scratch;
  private Path project;

  @BeforeEach
  void copyProject() throws IOException {
    Path original = SAMPLES.resolve("journal");
    project = scratch.resolve("a journal");
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.toList()) {
        Files.copy(file, project.resolve(original.relativize(file)));
      }
    }
  }

  @Test
  void aCrashInAChildFailsOneTestAndTheOthersRun() {
    Finished build = maven("test", "-Dtest=IsolatedTest,ApiTest");

    assertThat(build.out())
        .contains("Tests run: 9, Failures: 4, Errors: 0, Skipped: 1")
        .containsPattern(
            "IsolatedTest.failsWithItsCrash.*Cause: null-argument in com.example.journal.Journal.locate")
        .containsPattern("IsolatedTest.failsAnAssertion.*expected: <3> but was: <2>")
        .containsPattern("IsolatedTest.failsForAnotherCause.*not of double-free")
        .containsPattern("IsolatedTest.failsForALeak.*leaked 1 native resource");
    assertThat(project.resolve("target/jacoco.exec")).isNotEmptyFile();
  }

  @Test
  void aDeadForkIsExplainedInPlaceOfSurefiresMessage() {
    Finished build = maven("test", "-Dtest=ForkKillingTest");

    assertThat(build.status()).isEqualTo(1);
    assertThat(build.out().substring(build.out().indexOf("BUILD FAILURE")))
        .contains(
            "A test JVM died in com.example.journal.ForkKillingTest.readsAMissingJournal",
            "null-argument in com.example.journal.Journal.locate")
        .doesNotContain("without properly saying goodbye");
    assertThat(project.resolve("target/inquest/report.html"))
        .content()
        .contains("readsAMissingJournal");
  }

  @Test
  void theAbiGoalFailsTheBuildOnAWrongBinding() {
    Path libc =
        Path.of(
            Finished.run(project, Needs.program("gcc"), "-print-file-name=libc.so.6")
                .succeeded()
                .out()
                .strip());

    Finished build = maven("compile", "inquest:abi", "-Dinquest.binaries=" + libc);

    assertThat(build.status()).isEqualTo(1);
    assertThat(build.out()).contains("pointer-truncation", "tmpfile");
    assertThat(project.resolve("target/inquest/abi.sarif")).content().contains("Journal.java");
  }

  private Finished maven(String... arguments) {
    List<Object> command =
        new ArrayList<>(
            List.of(
                Needs.program("mvn"),
                "-B",
                "-ntp",
                "-Dmaven.repo.local=" + SAMPLES.resolve("target/repository"),
                "-Dinquest.version=" + System.getProperty("inquest.version")));
    command.addAll(List.of(arguments));
    return Finished.run(project, Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"), command);
  }
}
