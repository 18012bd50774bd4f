package dev.inquest.binary.internal.tool;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * An optional program. It runs with a time limit, without a shell, in the C locale and with
 * debuginfod turned off, so that it neither hangs a report nor reaches the network.
 *
 * @param debianPackage the package that installs it
 */
public record Tool(String name, String debianPackage) {
  private static final int MOST_OUTPUT_BYTES = 64 << 20;

  /** What a program printed, and how it ended. */
  public record Output(int status, String out, String err) {}

  /** A program that is missing, cannot start or ran out of time. The message is for the user. */
  public static final class Unavailable extends Exception {
    Unavailable(String message) {
      super(message);
    }
  }

  /** Where it is on {@code PATH}. Relative entries are skipped: they could name the evidence. */
  public @Nullable Path find() {
    for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
      for (String file : List.of(name, name + ".exe")) {
        File candidate = new File(folder, file);
        if (candidate.isAbsolute() && candidate.isFile() && candidate.canExecute()) {
          return candidate.toPath();
        }
      }
    }
    return null;
  }

  public boolean isInstalled() {
    return find() != null;
  }

  /** Names the program with its install command. */
  public String missing() {
    return name + " is not installed (apt-get install " + debianPackage + ")";
  }

  /** Runs it to its end, with the given text as standard input. */
  public Output run(List<String> arguments, String input, Duration limit) throws Unavailable {
    Process process = start(arguments);
    try {
      inBackground(() -> feed(process, input));
      FutureTask<String> out = inBackground(() -> drain(process.getInputStream()));
      FutureTask<String> err = inBackground(() -> drain(process.getErrorStream()));
      long millis = limit.toMillis();
      if (!process.waitFor(millis, TimeUnit.MILLISECONDS)) {
        throw new TimeoutException();
      }
      return new Output(
          process.exitValue(),
          out.get(millis, TimeUnit.MILLISECONDS),
          err.get(millis, TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      throw new Unavailable(name + " did not finish within " + limit.toSeconds() + " s");
    } catch (ExecutionException e) {
      throw new Unavailable("the output of " + name + " could not be read: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Unavailable(name + " was interrupted");
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
    }
  }

  private Process start(List<String> arguments) throws Unavailable {
    Path program = find();
    if (program == null) {
      throw new Unavailable(missing());
    }
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("DEBUGINFOD_URLS", "");
    builder.environment().remove("LLVM_SYMBOLIZER_OPTS");
    builder.environment().put("LC_ALL", "C");
    try {
      return builder.start();
    } catch (IOException e) {
      throw new Unavailable(name + " could not be started: " + e.getMessage());
    }
  }

  private static String feed(Process process, String input) throws IOException {
    try (OutputStream stream = process.getOutputStream()) {
      stream.write(input.getBytes(StandardCharsets.UTF_8));
    }
    return input;
  }

  private static String drain(InputStream stream) throws IOException {
    try (stream) {
      return new String(stream.readNBytes(MOST_OUTPUT_BYTES), StandardCharsets.UTF_8);
    }
  }

  private static FutureTask<String> inBackground(Callable<String> work) {
    FutureTask<String> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "inquest-tool");
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
