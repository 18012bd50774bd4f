package dev.inquest.analyzer.internal.report;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import java.util.List;

/** What {@code explain} found. */
public record Explanation(List<Report> reports, List<Unreadable> unreadable) {
  /** The reports on processes that died. */
  public List<Report> deaths() {
    return reports.stream().filter(report -> report.death() != null).toList();
  }
}
