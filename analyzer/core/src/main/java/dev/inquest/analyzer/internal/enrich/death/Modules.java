package dev.inquest.analyzer.internal.enrich.death;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import dev.inquest.analyzer.internal.evidence.Frame;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts that libraries play in a process, by their file names. */
public enum Modules {
  C_LIBRARY,
  CPP_RUNTIME,
  JVM,
  /** The JDK's launcher and its other libraries. */
  JDK,
  /** The last-words library. */
  INQUEST;

  private static final Map<String, Pattern> NAMES = load();

  public boolean holds(Frame frame) {
    return matches(frame.module());
  }

  /** Whether a frame is in any of these. */
  public static boolean isRuntime(Frame frame) {
    return Stream.of(values()).anyMatch(part -> part.holds(frame));
  }

  boolean matches(@Nullable String module) {
    Pattern names = NAMES.get(name());
    return module != null && names != null && names.matcher(module).matches();
  }

  private static Map<String, Pattern> load() {
    Map<String, Pattern> names = new HashMap<>();
    for (String line : DataFiles.lines(Modules.class, "modules.txt")) {
      String[] parts = line.split("\\s+", 2);
      names.put(parts[0], Pattern.compile(parts[1]));
    }
    return names;
  }
}
