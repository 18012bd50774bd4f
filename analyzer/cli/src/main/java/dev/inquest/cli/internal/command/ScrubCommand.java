package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.scrub.Scrub;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest scrub}. */
@Command(
    name = "scrub",
    description = "Write copies of crash reports without personal details or secrets.")
public final class ScrubCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Crash reports, folders or archives.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for the copies (default: scrubbed).")
  private Path out = Path.of("scrubbed");

  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    Scrub scrub = Scrub.into(out, paths);
    output.print(scrub);
    return ExitStatus.afterReading(paths, scrub.wroteAny(), scrub.unreadable());
  }
}
