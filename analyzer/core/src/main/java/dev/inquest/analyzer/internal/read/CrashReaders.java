package dev.inquest.analyzer.internal.read;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.read.hotspot.HotSpotReader;
import dev.inquest.analyzer.internal.read.scan.CrashReader;
import java.util.ArrayList;
import java.util.List;

/** Finds the crash reports in a text, whatever their format. */
public final class CrashReaders {
  private static final List<CrashReader> READERS = List.of(new HotSpotReader());

  private CrashReaders() {}

  /** The reports in a file, in order; none if it holds no crash report. */
  public static List<CrashLog> read(TextFile file) {
    List<CrashLog> logs = new ArrayList<>();
    READERS.forEach(reader -> logs.addAll(reader.read(file)));
    return logs;
  }

  /**
   * The column at which a line holds the opening of some report, or -1. In a clean file it is 0, so
   * whatever stands before it is a prefix.
   */
  public static int opensReport(String line) {
    return READERS.stream().mapToInt(r -> r.opening(line)).filter(c -> c >= 0).min().orElse(-1);
  }
}
