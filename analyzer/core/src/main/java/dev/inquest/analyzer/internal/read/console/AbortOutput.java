package dev.inquest.analyzer.internal.read.console;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.FatalMessage;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.read.scan.FixedTopics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads a process's output that ends with what a runtime says as it aborts. Any log may quote such
 * a line, so this is only for a file that the user named, and that holds no real report.
 */
public final class AbortOutput {
  private AbortOutput() {}

  public static List<CrashLog> read(TextFile file) {
    int count = file.lines().size();
    List<Cited<String>> last =
        IntStream.range(Math.max(0, count - FatalMessage.LAST_LINES), count)
            .mapToObj(i -> new Cited<>(file.lines().get(i), file.cite(i)))
            .toList();
    FatalMessage message = FatalMessage.in(last);
    if (message == null) {
      return List.of();
    }
    return List.of(
        CrashLog.builder("standard-error", message.at())
            .death(
                new Death(
                    Death.Kind.SIGNAL, "SIGABRT", null, null, message.describe(), message.at()))
            .topics(new FixedTopics().with(Topic.HEADER, last))
            .build());
  }
}
