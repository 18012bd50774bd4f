package dev.inquest.acceptance.boundaries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Folders;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.Bindings;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Loss;
import dev.inquest.recording.internal.model.Value;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The programs in {@code testdata/boundaries}, and their recordings. */
final class Sources {
  private static final Path ROOT = Needs.checkout().resolve("testdata/boundaries");

  private Sources() {}

  /**
   * A program from the files of several folders. The JVM verifies the JDK's patched classes too.
   */
  static Program program(Path work, int jdk, String... folders) throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (String folder : folders) {
      sources.putAll(Folders.texts(ROOT.resolve(folder)));
    }
    return Program.of(work, jdk, sources, "jna").withJvmOptions("-Xverify:all");
  }

  static Path file(Program.Watched run) throws IOException {
    return Folders.only(run.evidence(), ".*\\.rec");
  }

  /** Reads a run's recording, in which every hook must have found its place and worked. */
  static Recording recording(Program.Watched run) throws IOException {
    Recording recording = Recording.read(file(run));
    assertThat(recording.losses())
        .as(run.err())
        .allMatch(
            loss -> loss.cause() == Loss.Cause.OVERWRITTEN || loss.cause() == Loss.Cause.DROPPED);
    return recording;
  }

  /** The earliest recorded call of a function. */
  static Call call(Recording recording, String name) {
    return recording.calls().stream()
        .filter(call -> call.method().name().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no call of " + name));
  }

  static Binding binding(Recording recording, String name) {
    return Objects.requireNonNull(Bindings.read(recording).of(call(recording, name).method()));
  }

  /** A call's arguments and result, as a report shows them. */
  static String shown(Call call) {
    Value result = call.result();
    return call.arguments().stream().map(Value::display).collect(Collectors.joining(", "))
        + " = "
        + (result == null ? call.exception() : result.display());
  }
}
