package dev.inquest.analyzer.internal.read.apple;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.read.scan.CrashReader;
import dev.inquest.analyzer.internal.read.scan.Span;
import java.util.ArrayList;
import java.util.List;

/** Reads Apple's {@code .ips} files: one line of JSON about the report, then the report in JSON. */
public final class IpsReader implements CrashReader {
  private static final int FIRST_MEMBERS = 3;

  @Override
  public int opening(String line) {
    // Inside a collector's JSON the quotes would be escaped, and this is not yet the bare line.
    int member = line.indexOf("\"bug_type\":\"");
    return member < 0 ? -1 : line.lastIndexOf("{\"", member);
  }

  @Override
  public List<CrashLog> read(TextFile file) {
    List<CrashLog> logs = new ArrayList<>();
    for (Span body : Span.split(file, line -> line.startsWith("{") && line.strip().length() == 1)) {
      if (isReport(body)) {
        logs.add(new IpsReport(body).toLog());
      }
    }
    return logs;
  }

  /** Apple's other diagnostics come in the same wrapping, but name no process of their own. */
  private static boolean isReport(Span body) {
    boolean introduced =
        body.from() > 0 && body.line(body.from() - 1).contains("\"bug_type\":\"309\"");
    int uptime = body.find(line -> line.contains("\"uptime\""));
    return introduced
        || (uptime >= 0
            && uptime <= body.from() + FIRST_MEMBERS
            && body.find(line -> line.contains("\"procName\"")) >= 0);
  }
}
