package dev.inquest.acceptance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A command that has ended. */
public record Finished(int status, String out, String err) {
  private static final int PATIENCE_MINUTES = 10;

  /** Runs a command in a folder, with more variables in its environment and no input. */
  public static Finished run(Path folder, Map<String, String> environment, List<?> command) {
    try {
      Path out = Files.createTempFile("inquest-test", ".out");
      Path err = Files.createTempFile("inquest-test", ".err");
      try {
        ProcessBuilder builder =
            new ProcessBuilder(command.stream().map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
          throw new AssertionError("did not end: " + command + "\n" + text(err));
        }
        return new Finished(process.exitValue(), text(out), text(err));
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("could not run " + command, e);
    }
  }

  public static Finished run(Path folder, Object... command) {
    return run(folder, Map.of(), List.of(command));
  }

  /** Fails the test unless the command exited with 0. */
  public Finished succeeded() {
    assertThat(status).as("exit status, after:%n%s%s", out, err).isZero();
    return this;
  }

  public JsonNode json() {
    return JsonMapper.shared().readTree(out);
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
