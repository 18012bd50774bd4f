package dev.inquest.agent.internal.record;

import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.agent.internal.jdk.VirtualThreads;
import dev.inquest.recording.internal.calls.LaneShape;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds each thread's lane. A virtual thread writes to its carrier's, since it cannot leave the
 * carrier while it is in native code, so a million of them need no more lanes than the carriers.
 */
final class Lanes {
  private static final int CACHE_SIZE = 16 * 1024;
  private static final int RECLAIM_TRIES = 128;

  private final Recorder recorder;
  private final ByteBuffer scratch;
  private final LanePool wide;
  private final LanePool narrow;
  private final Lane[] cache = new Lane[CACHE_SIZE];
  private final Map<Long, Lane> byOwner = new ConcurrentHashMap<>();
  private final ThreadLocal<Lane> offRecord = new ThreadLocal<>();

  Lanes(Recorder recorder, int fileBound) throws IOException {
    scratch = recorder.file().addRegion("scratch", LaneShape.NARROW.size()).buffer();
    this.recorder = recorder;
    wide = new LanePool(recorder, LaneShape.WIDE, fileBound / 5);
    narrow = new LanePool(recorder, LaneShape.NARROW, fileBound / 3);
  }

  /** The lane of a platform thread that has used it lately, or null. */
  @Nullable Lane cached(long threadId) {
    Lane lane = cache[(int) threadId & (CACHE_SIZE - 1)];
    return lane != null && lane.ownerId == threadId ? lane : null;
  }

  /** The lane of the current thread, which is a platform thread. */
  Lane own(Thread thread) {
    Lane lane = find(thread);
    if (lane == null) {
      lane = offRecord.get();
    }
    if (lane == null) {
      lane = claim(thread, NativeThreadIds.current());
    }
    if (lane == null) {
      lane = offRecord("threads had no room for their calls");
      offRecord.set(lane);
    }
    return lane;
  }

  /** The lane for the current thread, which is virtual and has this id in the recording. */
  Lane borrow(long rider) {
    Thread carrier = VirtualThreads.currentCarrier();
    Lane lane = find(carrier);
    if (lane == null) {
      long nativeId = NativeThreadIds.current();
      // Loading a class or waiting for the lock may move a virtual thread to another carrier.
      if (carrier != VirtualThreads.currentCarrier() || claim(carrier, nativeId) != null) {
        return borrow(rider);
      }
    } else if (lane.depth == 0 || lane.rider == rider) {
      VarHandle.acquireFence();
      lane.rider = rider;
      return lane;
    }
    return offRecord("calls of virtual threads found no free lane");
  }

  /** See {@link Recorder#otherThreadAtWorkOn}. A call in flight comes before a finished one. */
  long otherThreadAtWorkOn(LongPredicate matches, long self, long finishedSince) {
    long betweenCalls = 0;
    for (LanePool pool : List.of(wide, narrow)) {
      for (int i = pool.count() - 1; i >= 0; i--) {
        Lane lane = pool.get(i);
        boolean inCall = lane.depth > 0;
        long thread =
            inCall || lane.isRunnable() ? lane.outermost.threadUsing(matches, finishedSince) : 0;
        if (thread != 0 && thread != self && inCall) {
          return thread;
        }
        // A carrier that runs says nothing of the virtual thread that last used it.
        if (thread != 0 && thread != self && thread == lane.ownerId) {
          betweenCalls = thread;
        }
      }
    }
    return betweenCalls;
  }

  private @Nullable Lane find(Thread thread) {
    long id = Jdk.threadId(thread);
    Lane lane = cached(id);
    if (lane == null) {
      lane = byOwner.get(id);
      if (lane != null) {
        cache[(int) id & (CACHE_SIZE - 1)] = lane;
      }
    }
    return lane;
  }

  private synchronized @Nullable Lane claim(Thread thread, long nativeId) {
    Lane lane = find(thread);
    if (lane != null) {
      return lane;
    }
    lane = vacant();
    if (lane != null) {
      byOwner.remove(lane.ownerId);
      lane.assign(thread, nativeId);
      byOwner.put(lane.ownerId, lane);
    }
    return lane;
  }

  /** New wide lanes come first, so that the history of ended threads lasts as long as it can. */
  private @Nullable Lane vacant() {
    Lane lane = wide.grow();
    lane = lane != null ? lane : wide.reclaim(RECLAIM_TRIES);
    lane = lane != null ? lane : narrow.reclaim(RECLAIM_TRIES);
    lane = lane != null ? lane : narrow.grow();
    return lane != null ? lane : narrow.reclaim(Integer.MAX_VALUE);
  }

  /** A lane that nobody reads. Observers still see its calls, so no handle's life has a gap. */
  private Lane offRecord(String loss) {
    recorder.health.dropped(loss);

    return new Lane(recorder, LaneShape.NARROW, scratch);
  }
}
