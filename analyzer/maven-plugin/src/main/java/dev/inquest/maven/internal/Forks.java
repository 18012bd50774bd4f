package dev.inquest.maven.internal;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.render.Format;
import dev.inquest.analyzer.internal.render.Inert;
import dev.inquest.analyzer.internal.report.ExplainView;
import dev.inquest.analyzer.internal.report.Explanation;
import dev.inquest.analyzer.internal.report.Report;
import dev.inquest.analyzer.internal.report.Sentences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.plugin.logging.Log;

/** The evidence that one project's test JVMs leave in one build. */
final class Forks {
  private final Path out;
  private final Log log;

  private final Set<Path> seen = new HashSet<>();
  private final List<Report> deaths = new ArrayList<>();

  /** What the folder already holds is from earlier builds, and is left alone. */
  Forks(Path out, Log log) throws IOException {
    this.out = out;
    this.log = log;
    newFiles();
  }

  /** Logs the report of each JVM that has died since the last call, and gives their verdicts. */
  Optional<String> explainNew() {
    try {
      Explanation explanation = Explainer.standard().explain(newFiles());
      explanation.unreadable().forEach(input -> log.debug(Inert.line(input.toString())));
      List<Report> dead = explanation.deaths();
      explanation.reports().stream()
          .filter(report -> report.death() == null)
          .flatMap(report -> report.verdict().hazards().stream())
          .forEach(
              hazard ->
                  log.warn(Inert.line("Hazard (" + hazard.kind() + "): " + hazard.summary())));
      if (dead.isEmpty()) {
        return Optional.empty();
      }
      dead.forEach(
          report -> Format.TEXT.render(ExplainView.of(report)).lines().forEach(log::error));
      deaths.addAll(dead);
      Path page =
          Files.writeString(
              out.resolve("report.html"),
              Format.HTML.render(new ExplainView(new Explanation(deaths, List.of()))));
      return Optional.of(
          dead.stream()
              .map(Forks::verdict)
              .collect(Collectors.joining("\n", "", "\nThe report is above, and in " + page)));
    } catch (IOException e) {
      log.warn("Inquest could not use " + out + ": " + BadInput.reason(e));
      return Optional.empty();
    }
  }

  private static String verdict(Report report) {
    String test = report.scene().test();
    return "A test JVM died"
        + (test == null ? "" : " in " + Inert.line(test))
        + ". "
        + Sentences.headline(report);
  }

  private List<Path> newFiles() throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(out))) {
      return files.filter(seen::add).toList();
    }
  }
}
