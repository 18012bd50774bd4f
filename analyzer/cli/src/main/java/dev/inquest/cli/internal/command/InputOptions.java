package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of every command that analyses crashes. */
public final class InputOptions {
  private static final int PROGRESS_FROM = 200;

  @Option(
      names = "--symbols",
      paramLabel = "DIR",
      description = "A folder with the process's libraries or their debug files. May be repeated.")
  private List<Path> symbols = new ArrayList<>();

  Explainer explainer() {
    for (Path folder : symbols) {
      if (!Files.exists(folder)) {
        throw new BadInput(folder + ": no such folder (given to --symbols)");
      }
    }
    return Explainer.standard().withSymbols(symbols).withProgress(InputOptions::showProgress);
  }

  private static void showProgress(int done, int total) {
    if (total >= PROGRESS_FROM && (done % 50 == 0 || done == total) && Terminal.isInteractive()) {
      System.err.print(
          done == total ? "\r\033[K" : "\rinquest: " + done + " of " + total + " files");
    }
  }
}
