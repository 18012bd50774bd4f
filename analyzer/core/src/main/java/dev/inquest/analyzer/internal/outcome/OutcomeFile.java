package dev.inquest.analyzer.internal.outcome;

import dev.inquest.analyzer.internal.evidence.Artifact.Identity;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.RunOutcome;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The file in which {@code inquest run} keeps a command's outcome: a version line, {@code key:
 * value} lines, a blank line, and the end of standard error as it was written. Unknown keys are
 * skipped, so a key can be added within a version.
 */
public final class OutcomeFile {
  private static final String MAGIC = "inquest-outcome ";
  private static final String VERSION = "1";
  private static final String RUN = "run";
  private static final String PID = "pid";
  private static final String STARTED = "started";
  private static final String STATUS = "status";
  private static final String OOM_KILLS = "oom-kills";

  private final String source;
  private final List<String> lines;
  private final int headerEnd;

  private OutcomeFile(String source, List<String> lines) {
    this.source = source;
    this.lines = lines;
    int end = 0;
    while (end < lines.size() && !lines.get(end).isBlank()) {
      end++;
    }
    headerEnd = end;
  }

  /** The file's text. */
  public static String format(
      Identity command, int status, @Nullable Long outOfMemoryKills, String standardError) {
    return MAGIC
        + VERSION
        + "\n"
        + line(RUN, command.runId())
        + line(PID, command.pid())
        + line(STARTED, command.started())
        + line(STATUS, status)
        + line(OOM_KILLS, outOfMemoryKills)
        + "\n"
        + standardError;
  }

  private static String line(String key, @Nullable Object value) {
    return value == null ? "" : key + ": " + value + "\n";
  }

  /** Ask this before any crash reader, since standard error may quote a crash report. */
  public static boolean recognizes(List<String> lines) {
    return !lines.isEmpty() && lines.get(0).startsWith(MAGIC);
  }

  /**
   * Reads a file that {@link #recognizes} accepts.
   *
   * @throws IOException with the reason in words for the user
   */
  public static RunOutcome read(String source, List<String> lines) throws IOException {
    String version = lines.get(0).substring(MAGIC.length()).strip();
    if (!version.equals(VERSION)) {
      throw new IOException(
          "this run outcome has version '%s', and this Inquest reads version %s"
              .formatted(version, VERSION));
    }
    return new OutcomeFile(source, lines).outcome();
  }

  private RunOutcome outcome() throws IOException {
    Cited<Integer> status = field(STATUS, Integer::valueOf);
    if (status == null) {
      throw new IOException("this run outcome is cut short: it has no exit status");
    }
    Identity identity =
        new Identity(
            value(field(RUN, Function.identity())),
            value(field(PID, Long::valueOf)),
            value(field(STARTED, Instant::parse)));
    List<Cited<String>> standardError = new ArrayList<>();
    for (int i = headerEnd + 1; i < lines.size(); i++) {
      standardError.add(new Cited<>(lines.get(i), new Citation(source, i + 1)));
    }
    return new RunOutcome(
        source, identity, status, field(OOM_KILLS, Long::valueOf), List.copyOf(standardError));
  }

  private <T> @Nullable Cited<T> field(String key, Function<String, T> parser) throws IOException {
    for (int i = 1; i < headerEnd; i++) {
      if (lines.get(i).startsWith(key + ":")) {
        String text = lines.get(i).substring(key.length() + 1).strip();
        try {
          return new Cited<>(parser.apply(text), new Citation(source, i + 1));
        } catch (NumberFormatException | DateTimeParseException e) {
          throw new IOException("line " + (i + 1) + ": '" + text + "' is no valid " + key, e);
        }
      }
    }
    return null;
  }

  private static <T> @Nullable T value(@Nullable Cited<T> cited) {
    return cited == null ? null : cited.value();
  }
}
