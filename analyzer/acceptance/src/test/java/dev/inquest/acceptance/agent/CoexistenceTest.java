package dev.inquest.acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.agent.Subject.Recorded;
import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.recording.internal.model.Loss;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent beside other agents, before them and after them on the command line. */
class CoexistenceTest {
  /** Mockito retransforms Lib, with the application's own Byte Buddy, between two real calls. */
  private static final String MAIN =
      """
      import org.mockito.Mockito;

      public class Main {
        public static void main(String[] args) {
          System.out.println(Lib.registered(1));
          if (args.length > 0) {
            System.out.println(Mockito.mock(Lib.class) != null);
          }
          System.out.println(Lib.registered(2) + " " + new Lib().name());
        }
      }
      """;

  private static Subject subject;

  @BeforeAll
  static void compile(@TempDir Path work) throws IOException {
    subject =
        new Subject(
            work,
            Subject.jniSources(MAIN),
            "mockito-core",
            "byte-buddy",
            "byte-buddy-agent",
            "objenesis");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void flightRecorderAndADebugger(boolean inquestFirst) throws IOException {
    Path flight = subject.newFolder().resolve("flight.jfr");

    runBeside(
        inquestFirst,
        List.of(
            "-Xlog:jfr+startup=off",
            "-XX:StartFlightRecording=filename=" + flight,
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0"));

    assertThat(flight).isNotEmptyFile();
  }

  /**
   * JaCoCo knows a class by a checksum of its bytes, so it must see them before they are wrapped.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void jacoco(boolean inquestFirst) throws IOException {
    Path data = subject.newFolder().resolve("jacoco.exec");

    runBeside(inquestFirst, List.of("-javaagent:" + jar("org.jacoco.agent") + "=destfile=" + data));

    ExecFileLoader loader = new ExecFileLoader();
    loader.load(data.toFile());
    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(loader.getExecutionDataStore(), coverage)
        .analyzeAll(subject.work().resolve("classes/Lib.class").toFile());
    assertThat(coverage.getClasses())
        .singleElement()
        .satisfies(lib -> assertThat(lib.getLineCounter().getCoveredRatio()).isOne());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mockito(boolean inquestFirst) throws IOException {
    Finished process =
        runBeside(inquestFirst, List.of("-javaagent:" + jar("mockito-core")), "mock");

    assertThat(process.out()).contains("true");
  }

  private static Path jar(String artifact) {
    return Product.jars(List.of(artifact)).get(0);
  }

  private static Finished runBeside(boolean inquestFirst, List<String> others, String... arguments)
      throws IOException {
    Path folder = subject.newFolder();
    List<String> words = new ArrayList<>(others);
    words.add(inquestFirst ? 0 : words.size(), Subject.agent(folder));
    words.addAll(List.of("-XX:TieredStopAtLevel=1", "Main"));
    words.addAll(List.of(arguments));

    Recorded run = new Recorded(subject.run(17, words.toArray(String[]::new)).succeeded(), folder);

    assertThat(run.process().out()).startsWith("2\n").endsWith("4 native\n");
    assertThat(run.process().err()).doesNotContain("inquest");
    assertThat(run.calls())
        .containsSubsequence("Lib.registered(1)", "Lib.registered(2)", "Lib.name()");
    assertThat(run.recording().losses())
        .noneMatch(loss -> loss.cause() == Loss.Cause.NOT_INSTRUMENTED);
    return run.process();
  }
}
