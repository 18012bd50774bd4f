package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.enrich.Investigation;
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
import dev.inquest.analyzer.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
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

  @Option(names = "--profile", paramLabel = "FILE", description = "What a library's calls mean.")
  private @Nullable Path profile;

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
      report(explain(explainer, result.evidence()));
    } catch (BadInput e) {
      Terminal.warn(String.valueOf(e.getMessage()));
    }
    return result.status();
  }

  /** A JVM that the command left running, such as a build daemon, has not died. */
  private List<Report> explain(Explainer explainer, List<Path> evidence) {
    List<Report> reports = new ArrayList<>();
    explainer
        .analyze(
            evidence,
            analysis -> {
              Report report = Reports.of(analysis);
              if (!isRunning(report.scene().pid())) {
                reports.add(report);
                keepBinaries(report, analysis.investigation());
              }
            })
        .forEach(input -> Terminal.warn(input.source() + ": " + input.reason()));
    reports.sort(Comparator.comparing(report -> report.sources().get(0)));
    return reports;
  }

  /** With them, the folder gives the same report on another machine and after the next build. */
  private void keepBinaries(Report report, Investigation investigation) {
    try {
      if (isNotable(report)) {
        investigation.binaries().keepIn(out);
      }
    } catch (IOException e) {
      Terminal.warn("could not copy the libraries to " + out + ": " + BadInput.reason(e));
    }
  }

  private void report(List<Report> ended) {
    List<Report> notable = ended.stream().filter(RunCommand::isNotable).toList();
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

  private static boolean isNotable(Report report) {
    return report.death() != null || !report.verdict().hazards().isEmpty();
  }

  private static boolean isRunning(@Nullable Long pid) {
    return pid != null
        && ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }

  private Launch launch() {
    Launch launch = Launch.of(command, Installation.agentJar(), out);
    if (guard) {
      launch = launch.withAgentOption("guard", "true");
    }
    if (profile != null) {
      if (!Files.isRegularFile(profile)) {
        throw new BadInput(profile + ": no such file");
      }
      launch = launch.withAgentOption("profile", profile.toAbsolutePath().toString());
    }
    for (Check check : checks) {
      launch = check.applyTo(launch);
    }
    return launch;
  }

  /** Stops option parsing at the first positional parameter. */
  static final class CommandEndsOptions implements picocli.CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().stopAtPositional(true);
      return spec;
    }
  }
}
