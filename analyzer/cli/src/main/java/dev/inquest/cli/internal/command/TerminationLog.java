package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.render.Inert;
import dev.inquest.analyzer.internal.report.Report;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The few lines that Kubernetes shows as the reason why a container ended. */
final class TerminationLog {
  /** The kubelet keeps no more than this. */
  private static final int MOST_BYTES = 4096;

  private TerminationLog() {}

  /** Adds a line for each death, after whatever the application wrote there. */
  static void write(Path file, List<Report> reports) {
    StringBuilder text = new StringBuilder();
    for (Report report : reports) {
      if (report.death() != null) {
        text.append(Inert.line(verdict(report.death(), report))).append('\n');
      }
    }
    if (text.isEmpty()) {
      return;
    }
    ByteBuffer bytes = ByteBuffer.allocate(MOST_BYTES);
    StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text), bytes, true);
    try {
      Files.write(
          file,
          Arrays.copyOf(bytes.array(), bytes.position()),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new BadInput(file, e);
    }
  }

  private static String verdict(Death death, Report report) {
    String how = Objects.requireNonNullElse(death.signal(), Words.label(death.kind()));
    Finding cause = report.verdict().cause();
    if (cause == null) {
      return how + ", cause unknown" + (death.detail() == null ? "" : ": " + death.detail());
    }
    return "%s, %s (%s)%s: %s"
        .formatted(
            how,
            cause.kind(),
            Words.label(cause.confidence()),
            cause.culprit() == null ? "" : " in " + cause.culprit(),
            cause.summary());
  }
}
