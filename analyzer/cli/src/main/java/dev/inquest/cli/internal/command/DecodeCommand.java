package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.report.DecodeView;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code inquest decode}. */
@Command(name = "decode", description = "Say what an address or a register's value is.")
public final class DecodeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "ADDRESS",
      description = "In hex, or in decimal as Java prints a long. RAX=0x... will do too.")
  private List<String> values = new ArrayList<>();

  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    output.print(DecodeView.of(values));
    return ExitStatus.DONE;
  }
}
