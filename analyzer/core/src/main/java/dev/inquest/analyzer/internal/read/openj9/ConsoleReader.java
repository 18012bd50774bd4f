package dev.inquest.analyzer.internal.read.openj9;

import dev.inquest.analyzer.internal.evidence.Artifact;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.read.scan.CrashReader;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import dev.inquest.analyzer.internal.read.scan.Times;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what OpenJ9 prints on standard error when it crashes. */
public final class ConsoleReader implements CrashReader {
  private static final Pattern OPENING = Pattern.compile("Type=[A-Za-z ]+ vmState=0x");
  private static final Pattern PAIR = Pattern.compile("(\\w+)=(\\S+)");
  private static final Pattern DUMP_NAME =
      Pattern.compile("(?:core|Snap)\\.\\d{8}\\.\\d{6}\\.(\\d{1,10})\\.");

  @Override
  public int opening(String line) {
    if (!line.contains(" vmState=0x")) {
      return -1;
    }
    Matcher opening = OPENING.matcher(line);
    return opening.find() ? opening.start() : -1;
  }

  @Override
  public List<CrashLog> read(TextFile file) {
    return Span.split(file, line -> line.startsWith("Type=") && opening(line) == 0).stream()
        .map(ConsoleReader::read)
        .toList();
  }

  private static CrashLog read(Span report) {
    Citation at = report.cite(report.from());
    Failure failure = new Failure();
    for (Cited<String> line :
        report
            .until(text -> text.contains("Stack Backtrace") || text.startsWith("JVMDUMP"))
            .all()) {
      if (report.mayBeCut(line.at())) {
        break;
      }
      if (line.value().startsWith("Module=")) {
        failure.put("Module", line.value().substring("Module=".length()), line.at());
      }
      PAIR.matcher(line.value())
          .results()
          .forEach(pair -> failure.put(pair.group(1), pair.group(2), line.at()));
    }
    String system = Objects.toString(Scan.between(report.text("Target="), "(", ")"), "");
    Platform platform =
        new Platform(
            Platform.Os.named(system),
            Platform.Arch.named(Objects.toString(Scan.between(report.text("CPU="), "", " ("), "")),
            null);
    Span backtrace =
        report
            .after(report.find(line -> line.contains("Stack Backtrace")))
            .until(line -> line.startsWith("-----"));
    int event = report.find("JVMDUMP039I");
    Long pid =
        report.select(line -> line.startsWith("JVMDUMP")).stream()
            .flatMap(line -> DUMP_NAME.matcher(line.value()).results())
            .map(name -> Long.valueOf(name.group(1)))
            .findFirst()
            .orElse(null);
    CrashLog.Builder log =
        CrashLog.builder("openj9", at)
            .platform(platform)
            .identity(new Artifact.Identity(null, pid, null))
            .death(new Death(Death.Kind.OTHER, null, null, null, null, at))
            .time(event < 0 ? null : Times.instant(report.line(event)))
            .partial(platform.os() == null);
    failure.describe(log, platform, Failure.frames(backtrace.all()));
    return log.build();
  }
}
