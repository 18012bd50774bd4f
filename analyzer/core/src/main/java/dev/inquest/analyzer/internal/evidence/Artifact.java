package dev.inquest.analyzer.internal.evidence;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One thing that a process left behind. */
public interface Artifact {
  /** The file that it was read from. */
  String source();

  /** What ties it to the other artefacts of its process. */
  Identity identity();

  /**
   * Containers repeat pids, so a pid alone joins nothing that a run id or a start time tells apart.
   *
   * @param runId the id that {@code inquest run} gave to its command, shared by every JVM under it
   */
  record Identity(@Nullable String runId, @Nullable Long pid, @Nullable Instant started) {}
}
