package dev.inquest.analyzer.internal.launch;

import java.io.IOException;

/** The operating system would not start a program. */
public final class CommandNotStarted extends IOException {
  CommandNotStarted(String program, IOException failure) {
    super("cannot start " + program + ": " + reason(failure), failure);
  }

  /** The JDK says {@code error=2, No such file or directory}, in an exception of its own. */
  private static String reason(IOException failure) {
    Throwable cause = failure.getCause() != null ? failure.getCause() : failure;
    return String.valueOf(cause.getMessage()).replaceFirst("^error=\\d+, ", "");
  }
}
