package dev.inquest.agent.internal.binding;

import dev.inquest.agent.internal.handles.ResourceTracker;
import dev.inquest.agent.internal.library.LibraryLives;
import dev.inquest.agent.internal.record.Health;
import dev.inquest.agent.internal.record.Recorder;

/** What the JNA and FFM boundaries share. */
public record Services(
    Recorder recorder,
    Registry registry,
    ResourceTracker resources,
    LibraryLives libraries,
    NullResults nulls) {
  public Health health() {
    return recorder.health();
  }
}
