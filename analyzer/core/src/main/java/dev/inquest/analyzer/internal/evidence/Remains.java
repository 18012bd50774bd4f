package dev.inquest.analyzer.internal.evidence;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that one process left behind. Any part may be missing, but not all. */
public record Remains(
    @Nullable CrashLog log, @Nullable RecordedRun recording, @Nullable RunOutcome outcome) {
  public List<String> sources() {
    return Stream.<@Nullable Artifact>of(log, recording, outcome)
        .filter(Objects::nonNull)
        .map(Artifact::source)
        .distinct()
        .toList();
  }
}
