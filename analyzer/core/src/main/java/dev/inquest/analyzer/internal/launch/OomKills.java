package dev.inquest.analyzer.internal.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the kernel's out-of-memory kills in the cgroup that a command inherits. */
final class OomKills {
  private static final String KEY = "oom_kill ";

  private final List<Path> counters = new ArrayList<>();
  private final @Nullable Long before;

  /**
   * Notes the count so far.
   *
   * @param membership a process's {@code cgroup} file, with lines {@code id:controllers:path}
   * @param mount where the cgroup file systems are mounted
   */
  OomKills(Path membership, Path mount) {
    for (String line : lines(membership)) {
      String[] fields = line.split(":", 3);
      if (fields.length == 3 && fields[1].isEmpty()) {
        addCounters(mount, fields[2], "memory.events");
      } else if (fields.length == 3 && List.of(fields[1].split(",")).contains("memory")) {
        addCounters(mount.resolve("memory"), fields[2], "memory.oom_control");
      }
    }
    before = count();
  }

  static OomKills ofThisProcess() {
    return new OomKills(Path.of("/proc/self/cgroup"), Path.of("/sys/fs/cgroup"));
  }

  /** The kills since this was made, or null where no cgroup shows them. */
  @Nullable Long since() {
    Long now = count();
    return before == null || now == null ? null : now - before;
  }

  /**
   * A container without a cgroup namespace sees the host's path, but its own cgroup at the root.
   */
  private void addCounters(Path root, String group, String file) {
    counters.add(Path.of(root.toString(), group, file));
    counters.add(root.resolve(file));
  }

  private @Nullable Long count() {
    for (Path counter : counters) {
      for (String line : lines(counter)) {
        if (line.matches(KEY + "\\d{1,18}")) {
          return Long.valueOf(line.substring(KEY.length()));
        }
      }
    }
    return null;
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException absent) {
      return List.of();
    }
  }
}
