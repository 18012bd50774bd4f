package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import java.nio.file.Path;
import java.util.List;

/** The exit statuses that scripts rely on. */
public final class ExitStatus {
  public static final int DONE = 0;
  public static final int GATE_FAILED = 1;
  public static final int BAD_USAGE = 2;
  public static final int PARTLY_READ = 3;

  private ExitStatus() {}

  /** As the other, and says so when the paths hold nothing to read at all. */
  static int afterReading(List<Path> paths, boolean anyRead, List<Unreadable> unreadable) {
    if (!anyRead && unreadable.isEmpty()) {
      paths.forEach(path -> Terminal.warn(path + ": no crash report or recording in it"));
    }
    return afterReading(anyRead, unreadable);
  }

  /** Warns of each unreadable input, and gives the status of a command that read these. */
  static int afterReading(boolean anyRead, List<Unreadable> unreadable) {
    unreadable.forEach(input -> Terminal.warn(input.toString()));
    if (!anyRead) {
      return BAD_USAGE;
    }
    return unreadable.isEmpty() ? DONE : PARTLY_READ;
  }
}
