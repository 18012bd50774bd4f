package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.launch.Check;
import dev.inquest.analyzer.internal.launch.CommandNotStarted;
import dev.inquest.analyzer.internal.launch.Launch;
import dev.inquest.analyzer.internal.launch.Run;
import dev.inquest.analyzer.internal.launch.SignalRelay;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.report.ExplainView;
import dev.inquest.analyzer.internal.report.Explanation;
import dev.inquest.analyzer.internal.report.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** {@code inquest run}. */
@Command(
    name = "run",
    description = "Run a command with the agent in every JVM it starts, and explain each death.")
public final class RunCommand implements Callable<Integer> {
  /** As a shell says of a command that it cannot find. */
  private static final int NOT_STARTED = 127;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Keep the evidence here. The default is inquest-out.")
  private Path out = Path.of("inquest-out");

  @Option(names = "--guard", description = "Throw in place of a call that is known to be fatal.")
  private boolean guard;

  @Option(
      names = "--check",
      paramLabel = "CHECK",
      split = ",",
      description = "Run slower, so that a mistake fails where it is made: jni, poison, buffers.")
  private List<Check> checks = new ArrayList<>();

  @Option(
      names = "--termination-log",
      paramLabel = "FILE",
      description = "Write each death's verdict here, as Kubernetes wants in /dev/termination-log.")
  private @Nullable Path terminationLog;

  @Spec private @Nullable CommandSpec spec;
  @Mixin private final ProfileOption profile = new ProfileOption();
  @Mixin private final InputOptions input = new InputOptions();
  @Mixin private final OutputOptions output = new OutputOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      parameterConsumer = RestOfLine.class,
      description = "A program and its arguments.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Explainer explainer = input.explainer();
    SignalRelay signals = SignalRelay.install();
    Run run;
    try {
      run = Run.start(launch());
    } catch (CommandNotStarted e) {
      Terminal.warn(String.valueOf(e.getMessage()));
      return NOT_STARTED;
    }
    signals.passTo(run.process());
    Run.Result result = run.await();
    try {
      report(RunReports.explain(explainer, result.evidence(), out));
    } catch (RuntimeException | OutOfMemoryError e) {
      // The command's status matters more than the report.
      Terminal.warn(e instanceof BadInput ? String.valueOf(e.getMessage()) : "no report: " + e);
    }
    return result.status();
  }

  private void report(RunReports reports) {
    List<Report> ended = reports.all();
    List<Report> notable = reports.notable();
    if (spec != null && isAskedFor(spec.commandLine().getParseResult())) {
      output.print(new ExplainView(new Explanation(ended, List.of())), System.err);
    } else if (!notable.isEmpty()) {
      output.print(new ExplainView(new Explanation(notable, List.of())), System.err);
      Terminal.warn("the evidence is in " + out);
    }
    if (terminationLog != null) {
      TerminationLog.write(terminationLog, ended);
    }
  }

  private static boolean isAskedFor(ParseResult given) {
    return given.hasMatchedOption("--format") || given.hasMatchedOption("--output");
  }

  private Launch launch() {
    Launch launch = profile.applyTo(Launch.of(command, Installation.agentJar(), out));
    if (guard) {
      launch = launch.withAgentOption("guard", "true");
    }
    for (Check check : checks) {
      launch = check.applyTo(launch);
    }
    return launch;
  }
}
