package dev.inquest.analyzer.internal.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Copies in the crash logs that the user's own {@code -XX:ErrorFile} sent somewhere else. */
final class StrayCrashLogs {
  private static final String FLAG = "-XX:ErrorFile=";
  private static final List<String> VARIABLES =
      List.of(ToolOptions.VARIABLE, "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JAVA_OPTS");

  private StrayCrashLogs() {}

  static void collect(Launch launch, EvidenceFolder folder, Instant started) throws IOException {
    Set<Path> logs = new LinkedHashSet<>();
    for (String option : options(launch)) {
      if (option.startsWith(FLAG)) {
        logs.addAll(matching(launch.directory().resolve(option.substring(FLAG.length())), started));
      }
    }
    for (Path log : logs) {
      if (!Files.isSameFile(log.resolveSibling("."), folder.path())) {
        folder.copyIn(log);
      }
    }
  }

  private static List<String> options(Launch launch) {
    List<String> options = new ArrayList<>();
    for (String argument : launch.command()) {
      // An argument may be a whole command line, as for "sh -c".
      options.addAll(argument.startsWith(FLAG) ? List.of(argument) : ToolOptions.split(argument));
    }
    for (String variable : VARIABLES) {
      options.addAll(ToolOptions.split(launch.environment().getOrDefault(variable, "")));
    }
    return options;
  }

  private static List<Path> matching(Path pattern, Instant started) {
    String quoted = Pattern.quote(String.valueOf(pattern.getFileName()));
    Pattern name = Pattern.compile(quoted.replace("%p", "\\E\\d+\\Q").replace("%%", "%"));
    File[] files =
        pattern
            .resolveSibling(".")
            .toFile()
            .listFiles(
                file ->
                    name.matcher(file.getName()).matches()
                        && file.isFile()
                        && file.lastModified() >= started.toEpochMilli());
    return files == null ? List.of() : List.of(files).stream().map(File::toPath).sorted().toList();
  }
}
