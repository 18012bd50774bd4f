package dev.inquest.analyzer.internal.launch;

import java.util.Map;

/** The environment of a program that Inquest starts for the user. */
final class Environments {
  /** The launcher replaces a C locale, for the sake of file names, and keeps the old one here. */
  private static final String SAVED_LOCALE = "INQUEST_LC_ALL";

  private static final String LOCALE = "LC_ALL";

  private Environments() {}

  /** Gives a process these variables and no others, with the user's own locale put back. */
  static void apply(Map<String, String> variables, ProcessBuilder builder) {
    // Untouched entries keep their bytes, even those that this JVM's charset cannot spell.
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> !variables.containsKey(name));
    variables.forEach(
        (name, value) -> {
          if (!value.equals(System.getenv(name))) {
            environment.put(name, value);
          }
        });
    String locale = environment.remove(SAVED_LOCALE);
    if (locale != null && locale.isEmpty()) {
      environment.remove(LOCALE);
    } else if (locale != null) {
      environment.put(LOCALE, locale);
    }
  }
}
