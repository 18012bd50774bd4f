package dev.inquest.analyzer.internal.evidence;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.ProcessFacts;

/** The agent's recording of one JVM. */
public record RecordedRun(String source, Recording recording) implements Artifact {
  /** What a claim from this recording cites. */
  public Citation at() {
    return Citation.of(source);
  }

  @Override
  public Identity identity() {
    ProcessFacts process = recording.process();
    return process.pid() == 0
        ? new Identity(process.runId(), null, null)
        : new Identity(process.runId(), process.pid(), process.started());
  }

  public Platform platform() {
    ProcessFacts process = recording.process();
    return new Platform(
        Platform.Os.named(process.osName()),
        Platform.Arch.named(process.osArch()),
        process.jdk() == 0 ? null : process.jdk());
  }
}
