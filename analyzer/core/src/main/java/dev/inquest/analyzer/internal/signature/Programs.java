package dev.inquest.analyzer.internal.signature;

import dev.inquest.analyzer.internal.enrich.Investigation;
import dev.inquest.analyzer.internal.enrich.site.Names;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.read.scan.Scan;

/** Names what a process was running, for crashes whose stacks say nothing. */
final class Programs {
  private Programs() {}

  static String testOrProgram(Investigation facts) {
    CrashLog log = facts.log();
    Cited<String> test = log == null ? null : log.line(Topic.TESTS);
    return test != null ? test.value() : program(facts);
  }

  /** The main class, the jar's name without its version, or an empty string. */
  static String program(Investigation facts) {
    CrashLog log = facts.log();
    RecordedRun run = facts.recording();
    Cited<String> command = log == null ? null : log.line(Topic.COMMAND);
    String line =
        command != null ? command.value() : run != null ? run.recording().process().main() : "";
    int jar = line.indexOf(".jar");
    String first = Scan.before(line, " ");
    boolean isJar =
        jar >= 0 && (jar < first.length() || first.startsWith("/") || first.contains("\\"));
    return isJar ? Names.module(Words.fileName(line.substring(0, jar))) : first;
  }
}
