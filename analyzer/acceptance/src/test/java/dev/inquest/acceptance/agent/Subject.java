package dev.inquest.acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Folders;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A compiled program that tests run many times, with the agent placed by hand. */
final class Subject {
  private final Path work;
  private final List<String> base;

  /** A run under the agent, and the folder that it recorded to. */
  record Recorded(Finished process, Path folder) {
    Path file() throws IOException {
      try (Stream<Path> files = Files.list(folder)) {
        List<Path> recordings = files.filter(file -> file.toString().endsWith(".rec")).toList();
        assertThat(recordings).as("recordings, after:%n%s", process.err()).hasSize(1);
        return recordings.get(0);
      }
    }

    Recording recording() throws IOException {
      return Recording.read(file());
    }

    List<String> calls() throws IOException {
      return recording().calls().stream().map(Call::display).toList();
    }
  }

  Subject(Path work, Map<String, String> sources, String... libraries) throws IOException {
    this.work = work;
    List<String> command = Program.of(work, 17, sources, libraries).command();
    base = command.subList(1, command.size() - 1);
  }

  /** The sources of testdata/agent/jni: a library with one native method of each shape. */
  static Map<String, String> jniSources() throws IOException {
    return Folders.texts(Needs.checkout().resolve("testdata/agent/jni"));
  }

  /** The same library under another main class. */
  static Map<String, String> jniSources(String main) throws IOException {
    Map<String, String> sources = jniSources();
    sources.put("Main.java", main);
    return sources;
  }

  static String agent(Path folder) {
    return "-javaagent:" + Product.AGENT + "=dir=" + folder;
  }

  Path work() {
    return work;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(work, "recordings");
  }

  /** The words are JVM options, then the main class and its arguments. */
  List<String> command(int jdk, String... words) {
    List<String> command = new ArrayList<>(List.of(Needs.jdk(jdk).resolve("bin/java").toString()));
    command.addAll(base);
    command.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+UseSerialGC"));
    command.addAll(List.of(words));
    return command;
  }

  Finished run(int jdk, String... words) {
    return Finished.run(work, Map.of(), command(jdk, words));
  }

  /** Runs with the agent before every other option, and any crash log beside the recording. */
  Recorded record(int jdk, String... words) throws IOException {
    Path folder = newFolder();
    Stream<String> options =
        Stream.of(agent(folder), "-XX:ErrorFile=" + folder.resolve("hs_err.log"));
    return new Recorded(
        run(jdk, Stream.concat(options, Stream.of(words)).toArray(String[]::new)), folder);
  }

  /** Starts a run that prints "waiting" and then reads its input. */
  Process startWaiting(String... words) throws IOException {
    Process process = new ProcessBuilder(command(17, words)).directory(work.toFile()).start();
    assertThat(process.inputReader().readLine()).isEqualTo("waiting");
    return process;
  }
}
