package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.compare.CompareView;
import dev.inquest.analyzer.internal.compare.RunComparison;
import dev.inquest.analyzer.internal.compare.Runs;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code inquest compare}. */
@Command(
    name = "compare",
    description = "Say which bugs are new, fixed and still there. A new one gives exit status 1.")
public final class CompareCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "A run's folder or archive, with any test results, or a saved baseline.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "AFTER", description = "The later run.")
  private Path after = Path.of("");

  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    Runs.Reading earlier = Runs.read(input.explainer(), List.of(before));
    Runs.Reading later = Runs.read(input.explainer(), List.of(after));
    List<Unreadable> unreadable =
        Stream.concat(earlier.unreadable().stream(), later.unreadable().stream()).toList();
    if (earlier.failed() || later.failed()) {
      return ExitStatus.afterReading(false, unreadable);
    }
    RunComparison change = RunComparison.of(earlier.snapshot(), later.snapshot());
    output.print(new CompareView(change, unreadable));
    int status = ExitStatus.afterReading(true, unreadable);
    return change.added().isEmpty() ? status : ExitStatus.GATE_FAILED;
  }
}
