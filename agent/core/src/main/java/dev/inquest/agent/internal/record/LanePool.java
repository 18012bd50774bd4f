package dev.inquest.agent.internal.record;

import dev.inquest.recording.internal.calls.LaneShape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The lanes of one shape: they are made on demand up to a bound, and then taken from the dead. */
final class LanePool {
  private final Recorder recorder;
  private final LaneShape shape;
  private final Lane[] lanes;
  private final ArrayDeque<ByteBuffer> unused = new ArrayDeque<>();
  private volatile int count;
  private boolean fileIsFull;
  private int cursor;

  LanePool(Recorder recorder, LaneShape shape, int bytes) {
    this.recorder = recorder;
    this.shape = shape;
    this.lanes = new Lane[bytes / shape.size()];
  }

  int count() {
    return count;
  }

  Lane get(int index) {
    return lanes[index];
  }

  /** A new lane, or null at the bound. The caller serialises calls. */
  @Nullable Lane grow() {
    if (count == lanes.length || (unused.isEmpty() && !allocate())) {
      return null;
    }
    Lane lane = new Lane(recorder, shape, unused.remove());
    lanes[count] = lane;
    count = count + 1;
    return lane;
  }

  /** A lane whose thread has ended, among the next few in turn. The caller serialises calls. */
  @Nullable Lane reclaim(int tries) {
    for (int left = Math.min(tries, count); left > 0; left--) {
      Lane lane = lanes[cursor];
      cursor = (cursor + 1) % count;
      if (lane.isAbandoned()) {
        return lane;
      }
    }
    return null;
  }

  private boolean allocate() {
    if (!fileIsFull) {
      try {
        unused.addAll(shape.allocate(recorder.file()));
      } catch (IOException e) {
        fileIsFull = true;
        recorder.health.dropped("attempts to grow the recording failed: " + e.getMessage());
      }
    }
    return !fileIsFull;
  }
}
