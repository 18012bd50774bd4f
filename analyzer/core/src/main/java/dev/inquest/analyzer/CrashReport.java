package dev.inquest.analyzer;

import dev.inquest.analyzer.internal.pipeline.PublicForms;
import dev.inquest.analyzer.internal.render.Format;
import dev.inquest.analyzer.internal.report.ExplainView;
import dev.inquest.analyzer.internal.report.Report;
import dev.inquest.analyzer.spi.Crash;
import dev.inquest.analyzer.spi.Diagnosis;
import java.util.List;
import java.util.Optional;

/** What Inquest says of one process. */
public final class CrashReport {
  private final Report report;

  CrashReport(Report report) {
    this.report = report;
  }

  /** The files that tell of this process. */
  public List<String> sources() {
    return report.sources();
  }

  /** How it died; empty if it ended normally. */
  public Optional<Crash> crash() {
    return Optional.ofNullable(report.death())
        .map(
            death ->
                PublicForms.crash(
                    report.format(),
                    sources().get(0),
                    death,
                    report.fault(),
                    report.scene().stack()));
  }

  /** Why it died; empty when nothing supports a cause. */
  public Optional<Diagnosis> cause() {
    return Optional.ofNullable(report.verdict().cause()).map(PublicForms::diagnosis);
  }

  /** Other causes that fit the evidence. */
  public List<Diagnosis> alternatives() {
    return report.verdict().alternatives().stream().map(PublicForms::diagnosis).toList();
  }

  /** Real mistakes that nothing ties to the death. */
  public List<Diagnosis> hazards() {
    return report.verdict().hazards().stream().map(PublicForms::diagnosis).toList();
  }

  /** The test that was running when it died. */
  public Optional<String> test() {
    return Optional.ofNullable(report.scene().test());
  }

  /** The report as {@code inquest explain} prints it. */
  public String text() {
    return Format.TEXT.render(ExplainView.of(report));
  }

  /** All that is known, as {@code inquest explain --format json} prints it. */
  public String json() {
    return Format.JSON.render(ExplainView.of(report));
  }
}
