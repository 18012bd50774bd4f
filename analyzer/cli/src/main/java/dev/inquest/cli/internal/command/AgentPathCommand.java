package dev.inquest.cli.internal.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code inquest agent-path}. */
@Command(name = "agent-path", description = "Print the agent jar's path, for -javaagent:.")
public final class AgentPathCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    System.out.println(Installation.agentJar());
    return ExitStatus.DONE;
  }
}
