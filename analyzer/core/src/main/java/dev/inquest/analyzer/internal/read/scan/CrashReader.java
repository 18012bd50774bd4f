package dev.inquest.analyzer.internal.read.scan;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.TextFile;
import java.util.List;

/** Reads one format of crash report. */
public interface CrashReader {
  /** The column at which a line holds the opening of a report in this format, or -1. */
  int opening(String line);

  /** Every report of this format in a file. */
  List<CrashLog> read(TextFile file);
}
