package dev.inquest.recording.internal.file;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out the slots of a shared ring in turn. A writer that is descheduled halfway can be lapped,
 * and two writers would then mix their records, so a slot that is still claimed is passed over.
 */
public final class SlotClaims {
  /** What {@link #claim} gives when every slot is being written. */
  public static final int NONE = -1;

  private final AtomicLong turn = new AtomicLong();
  private final AtomicIntegerArray claimed;

  public SlotClaims(int slots) {
    claimed = new AtomicIntegerArray(slots);
  }

  /** The index of a slot that is the caller's until it releases it. Never waits. */
  public int claim() {
    for (int tries = claimed.length(); tries > 0; tries--) {
      int index = (int) (turn.getAndIncrement() % claimed.length());
      if (claimed.compareAndSet(index, 0, 1)) {
        return index;
      }
    }
    return NONE;
  }

  public void release(int index) {
    claimed.set(index, 0);
  }
}
