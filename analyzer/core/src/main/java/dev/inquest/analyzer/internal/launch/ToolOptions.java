package dev.inquest.analyzer.internal.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code JAVA_TOOL_OPTIONS}, which every JVM reads however it is started. Of two
 * settings of a flag the later wins, so the user's own options come last.
 *
 * @param users what the variable held before
 */
record ToolOptions(String ours, @Nullable String users) {
  static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  /** HotSpot waits two minutes for an error handler that hangs, as it does on a corrupt heap. */
  private static final int ERROR_LOG_SECONDS = 15;

  static ToolOptions of(Launch launch, EvidenceFolder folder) throws IOException {
    return new ToolOptions(
        list(launch, folder).stream().map(ToolOptions::quote).collect(Collectors.joining(" ")),
        launch.environment().get(VARIABLE));
  }

  static List<String> list(Launch launch, EvidenceFolder folder) throws IOException {
    if (launch.agentJar().toString().contains("=")) {
      throw new IOException(
          "a JVM cannot load an agent from a path with '=': " + launch.agentJar());
    }
    List<String> agent = new ArrayList<>(List.of("dir=" + folder.path(), "run=" + folder.runId()));
    agent.addAll(List.of("lastwords=full", "keep=" + EvidenceFolder.KEPT));
    agent.addAll(launch.agentOptions());
    agent.replaceAll(option -> option.replace(",", "\\,"));
    List<String> options = new ArrayList<>();
    options.add("-javaagent:" + launch.agentJar() + "=" + String.join(",", agent));
    options.add("-XX:ErrorFile=" + folder.crashLogPattern());
    options.add("-XX:ErrorLogTimeout=" + ERROR_LOG_SECONDS);
    options.addAll(launch.jvmOptions());
    return options;
  }

  String value() {
    return users == null ? ours : ours + " " + users;
  }

  /** HotSpot knows no escapes here, but it joins quoted pieces as a shell does. */
  private static String quote(String option) {
    boolean plain = option.chars().noneMatch(c -> c <= ' ' || c == '"' || c == '\'');
    return plain ? option : "'" + option.replace("'", "'\"'\"'") + "'";
  }

  /** Undoes the quoting of a variable that holds JVM options. */
  static List<String> split(String value) {
    List<String> options = new ArrayList<>();
    StringBuilder option = new StringBuilder();
    char quote = 0;
    for (char c : (value + " ").toCharArray()) {
      if (quote != 0 && c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote != 0 || !Character.isWhitespace(c)) {
        option.append(c);
      } else if (!option.isEmpty()) {
        options.add(option.toString());
        option.setLength(0);
      }
    }
    return options;
  }
}
