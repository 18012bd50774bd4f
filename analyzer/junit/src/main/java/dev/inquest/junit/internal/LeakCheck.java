package dev.inquest.junit.internal;

import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.render.Inert;
import dev.inquest.marks.internal.AgentHost;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assertions;

/** Compares what is alive after a test with what was alive before it. */
public final class LeakCheck {
  private static final int LISTED = 20;

  private final Set<String> before = new HashSet<>(AgentHost.liveResources());

  private LeakCheck() {}

  public static LeakCheck start() {
    return new LeakCheck();
  }

  public void finish() {
    List<String> leaked =
        AgentHost.liveResources().stream().filter(resource -> !before.contains(resource)).toList();
    if (!leaked.isEmpty()) {
      Assertions.fail(
          "The test leaked "
              + Words.count(leaked.size(), "native resource", "native resources")
              + ":"
              + leaked.stream()
                  .limit(LISTED)
                  .map(line -> "\n  " + Inert.line(line))
                  .collect(Collectors.joining()));
    }
  }
}
