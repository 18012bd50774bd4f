package dev.inquest.analyzer.internal.report;

import dev.inquest.analyzer.internal.read.core.CoreReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes one report of those that tell of one death, such as a log and its header on the console.
 */
public final class Copies {
  private static final Duration SAME_MOMENT = Duration.ofSeconds(2);
  private static final Comparator<Report> FULLEST_FIRST =
      Comparator.comparing((Report report) -> -report.sources().size())
          .thenComparing(report -> report.fault() == null || report.fault().address() == null)
          .thenComparing(report -> report.format().equals(CoreReader.FORMAT))
          .thenComparing(report -> -report.scene().stack().size());

  private Copies() {}

  /** The reports in the order of their sources; those of one file stay in their order. */
  public static List<Report> merge(List<Report> reports) {
    List<Report> sorted =
        reports.stream().sorted(Comparator.comparing(report -> report.sources().get(0))).toList();
    List<List<Report>> deaths = new ArrayList<>();
    Map<Long, List<List<Report>>> byPid = new HashMap<>();
    for (Report report : sorted) {
      Long pid = report.scene().pid();
      List<List<Report>> samePid =
          pid == null ? new ArrayList<>() : byPid.computeIfAbsent(pid, key -> new ArrayList<>());
      List<Report> death =
          samePid.stream()
              .filter(
                  known -> known.stream().allMatch(one -> isSameDeath(one.scene(), report.scene())))
              .findFirst()
              .orElse(null);
      if (death == null) {
        death = new ArrayList<>();
        samePid.add(death);
        deaths.add(death);
      }
      death.add(report);
    }
    return deaths.stream().map(Copies::fullest).toList();
  }

  private static boolean isSameDeath(Report.Scene one, Report.Scene other) {
    if (one.time() != null && other.time() != null) {
      return Duration.between(one.time(), other.time()).abs().compareTo(SAME_MOMENT) <= 0
          && Objects.equals(one.pc(), other.pc());
    }
    return one.pc() != null && one.pc().equals(other.pc());
  }

  private static Report fullest(List<Report> copies) {
    List<Report> ranked = copies.stream().sorted(FULLEST_FIRST).toList();
    return ranked
        .get(0)
        .withSources(
            ranked.stream().flatMap(report -> report.sources().stream()).distinct().toList());
  }
}
