package dev.inquest.agent.internal.record;

import dev.inquest.recording.internal.calls.CallSlot;
import dev.inquest.recording.internal.calls.LaneShape;
import dev.inquest.recording.internal.file.RecordingFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;

/** The shared ring of finished calls that outlast their threads' own rings. */
final class KeptCalls {
  private final ByteBuffer ring;
  private final AtomicInteger next = new AtomicInteger();

  KeptCalls(RecordingFile file) throws IOException {
    ring = LaneShape.KEPT.allocate(file).get(0);
  }

  void add(ByteBuffer lane, int slot) {
    int index = next.getAndIncrement() & (LaneShape.KEPT.ringSlots() - 1);
    CallSlot.copy(lane, slot, ring, LaneShape.KEPT.ringOffset() + index * CallSlot.SIZE);
  }
}
