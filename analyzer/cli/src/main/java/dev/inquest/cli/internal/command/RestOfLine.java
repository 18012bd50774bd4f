package dev.inquest.cli.internal.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** Everything from a program's name on belongs to that program, with or without "--". */
final class RestOfLine implements IParameterConsumer {
  @Override
  public void consumeParameters(Stack<String> arguments, ArgSpec parameter, CommandSpec spec) {
    List<String> rest = new ArrayList<>();
    while (!arguments.isEmpty()) {
      rest.add(arguments.pop());
    }
    parameter.setValue(rest);
  }
}
