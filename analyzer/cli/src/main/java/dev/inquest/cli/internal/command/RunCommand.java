package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.launch.Check;
import dev.inquest.analyzer.internal.launch.Launch;
import dev.inquest.analyzer.internal.launch.Run;
import dev.inquest.analyzer.internal.launch.SignalRelay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest run}. */
@Command(
    name = "run",
    modelTransformer = RunCommand.CommandEndsOptions.class,
    description = "Run a command with the agent in every JVM it starts, and explain each death.")
public final class RunCommand implements Callable<Integer> {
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
      description = "Run slower, so that a mistake fails where it is made: jni or poison.")
  private List<Check> checks = new ArrayList<>();

  @Mixin private OutputOptions output = new OutputOptions();

  @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "A program and its arguments.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Run run = Run.start(launch());
    SignalRelay.to(run.process());
    Run.Result result = run.await();
    return result.status();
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

  /** Everything from the program's name on belongs to the program, with or without "--". */
  static final class CommandEndsOptions implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      spec.parser().stopAtPositional(true);
      return spec;
    }
  }
}
