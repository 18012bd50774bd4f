package dev.inquest.recording.internal.resources;

import static dev.inquest.recording.internal.resources.ResourceSlot.AGAIN;
import static dev.inquest.recording.internal.resources.ResourceSlot.CREATED;
import static dev.inquest.recording.internal.resources.ResourceSlot.KEPT;
import static dev.inquest.recording.internal.resources.ResourceSlot.RELEASED;
import static dev.inquest.recording.internal.resources.ResourceSlot.has;

import java.nio.ByteBuffer;

/**
 * Decides which record a full bucket gives up. A record is worth less the more events its site has
 * had, where a site is a stack: the millionth release of a loop tells nothing new.
 */
final class Retention {
  /** From this many events on, a site is busy. */
  static final int BUSY = 64;

  private static final int SITES = 1 << 15;

  private final ByteBuffer table;

  /** Events by stack id, up to {@link #BUSY}. A count lost to a race only delays that. */
  private final byte[] events = new byte[SITES];

  Retention(ByteBuffer table) {
    this.table = table;
  }

  void count(Mark mark) {
    int site = mark.stack() & (SITES - 1);
    if (mark.stack() > 0 && events[site] < BUSY) {
      events[site]++;
    }
  }

  /** Whether a slot holds an unremarkable release from a busy site. */
  boolean isChurn(int slot) {
    int at = slot * ResourceSlot.SIZE;
    int state = ResourceSlot.state(table, at);
    return has(state, RELEASED)
        && !has(state, AGAIN)
        && heat(ResourceSlot.stack(table, at, RELEASED)) >= BUSY;
  }

  /** The slot to overwrite in the bucket that starts at {@code first}. */
  int victim(int first) {
    int victim = first;
    int worst = -1;
    long oldest = Long.MAX_VALUE;
    for (int slot = first; slot < first + ResourceTable.WAYS; slot++) {
      int at = slot * ResourceSlot.SIZE;
      int state = ResourceSlot.state(table, at);
      if (state == 0) {
        return slot;
      }
      Mark last = last(at, state);
      int dullness = dullness(state, heat(last.stack()));
      if (dullness > worst || (dullness == worst && last.time() < oldest)) {
        victim = slot;
        worst = dullness;
        oldest = last.time();
      }
    }
    return victim;
  }

  /** Of equally busy sites, a release goes before a live resource, and a kept pointer last. */
  private static int dullness(int state, int heat) {
    int rank = has(state, KEPT) ? 0 : has(state, RELEASED) ? 3 : 1;
    if (Trait.UNNAMED_CREATOR.in(ResourceSlot.traits(state)) && rank == 1) {
      rank = 2;
    }
    return 4 * heat + rank;
  }

  private Mark last(int at, int state) {
    int part = has(state, AGAIN) ? AGAIN : has(state, RELEASED) ? RELEASED : CREATED;
    return ResourceSlot.read(table, at, part);
  }

  /** An event without a stack of its own was skipped by sampling, so its site is busy. */
  private int heat(int stack) {
    return stack > 0 ? events[stack & (SITES - 1)] : BUSY;
  }
}
