package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.report.TimelineView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code inquest timeline}. */
@Command(name = "timeline", description = "Show the recorded events.")
public final class TimelineCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "A recording, or a folder or archive that holds some.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--thread",
      paramLabel = "TEXT",
      description = "Only threads whose name holds this.")
  private @Nullable String thread;

  @Option(
      names = "--handle",
      paramLabel = "ADDRESS",
      description = "Only events that take or return this value, in hex.")
  private @Nullable String handle;

  @Option(
      names = "--method",
      paramLabel = "TEXT",
      description = "Only events whose text holds this.")
  private @Nullable String method;

  @Option(names = "--last", paramLabel = "N", description = "Only the newest N events.")
  private int last = Integer.MAX_VALUE;

  @Mixin private final OutputOptions output = new OutputOptions();

  @Override
  public Integer call() {
    if (last < 1) {
      throw new BadInput("--last takes a number from 1, not " + last);
    }
    TimelineView view =
        new TimelineView(
            new TimelineView.Filter(thread, handle == null ? null : address(handle), method, last));
    List<Unreadable> unreadable = Explainer.standard().recordings(paths, view::add);
    output.print(view);
    if (view.isEmpty() && unreadable.isEmpty()) {
      Terminal.warn("no recording in " + paths.get(0) + "; 'inquest run' or the agent makes one");
    }
    return ExitStatus.afterReading(!view.isEmpty(), unreadable);
  }

  private static long address(String text) {
    try {
      return Long.parseUnsignedLong(text.replaceFirst("^0[xX]", ""), 16);
    } catch (NumberFormatException e) {
      throw new BadInput("--handle takes a hex value such as 0x7f3a5c001230, not '" + text + "'");
    }
  }
}
