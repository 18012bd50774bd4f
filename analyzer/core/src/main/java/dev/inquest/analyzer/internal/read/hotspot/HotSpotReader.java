package dev.inquest.analyzer.internal.read.hotspot;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.read.scan.CrashReader;
import dev.inquest.analyzer.internal.read.scan.Span;
import java.util.ArrayList;
import java.util.List;

/** Reads HotSpot's fatal error logs, and the header that it prints on the console. */
public final class HotSpotReader implements CrashReader {
  private static final List<String> BANNERS =
      List.of(
          "# A fatal error has been detected by the",
          "# An unexpected error has been detected by",
          "# There is insufficient memory for the Java");

  @Override
  public int opening(String line) {
    if (line.indexOf('#') < 0) {
      return line.contains(Section.THREAD_RULE) ? line.indexOf("---------------") : -1;
    }
    for (String banner : BANNERS) {
      int column = line.indexOf(banner);
      if (column >= 0) {
        return column;
      }
    }
    int column = line.indexOf("#  ");
    return column >= 0 && Header.isErrorLine(line.substring(column)) ? column : -1;
  }

  @Override
  public List<CrashLog> read(TextFile file) {
    List<ErrorLog> reports = new ArrayList<>();
    for (Span span : split(file)) {
      ErrorLog report = new ErrorLog(span);
      // A console that prints the header and then the whole file tells of one death, not two.
      if (!reports.isEmpty() && reports.get(reports.size() - 1).isSummaryOf(report)) {
        reports.remove(reports.size() - 1);
      }
      reports.add(report);
    }
    return reports.stream().map(ErrorLog::toLog).toList();
  }

  /** A report runs banner, error line, thread section. Any may be lost, and none comes twice. */
  private static List<Span> split(TextFile file) {
    List<Span> spans = new ArrayList<>();
    int start = -1;
    int reached = Integer.MAX_VALUE;
    for (int i = 0; i < file.lines().size(); i++) {
      int stage = stage(file.lines().get(i));
      if (stage == 0) {
        continue;
      }
      if (stage <= reached) {
        if (start >= 0) {
          spans.add(new Span(file, start, i));
        }
        start = i;
      }
      reached = stage;
    }
    if (start >= 0) {
      spans.add(new Span(file, start, file.lines().size()));
    }
    return spans;
  }

  private static int stage(String line) {
    if (line.startsWith("---------------")) {
      return line.contains(Section.THREAD_RULE) ? 3 : 0;
    }
    if (!line.startsWith("#")) {
      return 0;
    }
    for (String banner : BANNERS) {
      if (line.startsWith(banner)) {
        return 1;
      }
    }
    return Header.isErrorLine(line) ? 2 : 0;
  }
}
