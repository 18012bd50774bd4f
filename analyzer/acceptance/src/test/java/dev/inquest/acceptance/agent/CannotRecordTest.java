package dev.inquest.acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.agent.Subject.Recorded;
import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the agent cannot work, it says so in one line and the application runs on. */
class CannotRecordTest {
  private static Subject subject;

  @BeforeAll
  static void compile(@TempDir Path work) throws IOException {
    subject = new Subject(work, Subject.jniSources());
  }

  @Test
  void aBadOption() {
    assertRanOn(
        subject.run(17, "-javaagent:" + Product.AGENT + "=colour=red", "Main", "add"),
        "unknown option 'colour'");
  }

  @Test
  void aFolderThatCannotBeWritten() {
    Path file = subject.work().resolve("Main.java");

    assertRanOn(
        subject.run(17, Subject.agent(file), "Main", "add"),
        "cannot write to " + file + ": not a folder");
  }

  /** A limit on the size of files fails as a full disk does, and needs no privilege. */
  @Test
  void noRoomOnTheDisk() throws IOException {
    Path folder = subject.newFolder();
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "ulimit -f 128 && exec \"$@\"", "sh"));
    command.addAll(subject.command(17, Subject.agent(folder), "Main", "add"));

    assertRanOn(Finished.run(subject.work(), Map.of(), command), "cannot write to " + folder);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aRecordingThatIsEmptiedUnderIt() throws IOException {
    Path folder = subject.newFolder();

    assertRanOn(
        subject.run(17, Subject.agent(folder), "Main", "truncate", folder.toString()),
        "recording stopped");
  }

  @Test
  void aSecondCopyOfTheAgent() throws IOException {
    Path copy = Files.copy(Product.AGENT, subject.work().resolve("renamed agent.jar"));

    Recorded run = subject.record(17, "-javaagent:" + copy, "Main", "add");

    assertRanOn(run.process(), "attached already");
    assertThat(run.calls()).containsExactly("Lib.add(20, 22)");
  }

  private static void assertRanOn(Finished process, String reason) {
    assertThat(process.succeeded().out()).isEqualTo("42\n");
    assertThat(process.err()).hasLineCount(1).startsWith("inquest: ").contains(reason);
  }
}
