package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.render.Inert;
import java.io.Console;

/** The user's terminal: warnings, progress, and whether there is one. */
public final class Terminal {
  private Terminal() {}

  /** Prints one line on standard error. */
  public static void warn(String message) {
    System.err.println("inquest: " + Inert.line(message));
  }

  static boolean hasColour() {
    return System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
        && !"dumb".equals(System.getenv("TERM"))
        && isInteractive();
  }

  /** JDK 22 to 24 give a console even when output is redirected, and say so in a new method. */
  static boolean isInteractive() {
    Console console = System.console();
    try {
      return console != null
          && (Runtime.version().feature() < 22
              || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }
}
