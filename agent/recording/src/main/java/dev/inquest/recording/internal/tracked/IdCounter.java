package dev.inquest.recording.internal.tracked;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The history of one source of ids. */
public final class IdCounter {
  private static final int MAX_SAMPLES = 64;

  /**
   * The counter after a number of allocating calls.
   *
   * @param next one more than the highest id since the last reset
   */
  public record Sample(long call, long time, long next, long live) {
    static final Sample START = new Sample(0, 0, 0, 0);

    void write(Payload out) {
      out.number(call).number(time).number(next).number(live);
    }

    static Sample read(Fields in) {
      return new Sample(in.number(), in.number(), in.number(), in.number());
    }
  }

  private final String name;
  private final List<Sample> samples = new ArrayList<>();
  private final StrayWrites strays = new StrayWrites();
  private long limit;
  private long stride = 1;
  private long highestAtReset;
  private long allocated;
  private long lowest;
  private boolean recycled;
  private boolean allocationIndexes;
  private boolean passedOverFreeIds;
  private boolean complete = true;
  private Sample now = Sample.START;
  private Sample sinceReset = Sample.START;
  private Sample atCrossing = Sample.START;
  private @Nullable TrackedEvent lastAllocation;
  private @Nullable TrackedEvent crossing;
  private @Nullable TrackedEvent firstOverrun;
  private @Nullable TrackedEvent lastOverrun;

  IdCounter(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** The first id that is out of bounds, or 0 if unknown. */
  public long limit() {
    return limit;
  }

  public Sample now() {
    return now;
  }

  /** The state after the first allocation since the last reset. */
  public Sample sinceReset() {
    return sinceReset;
  }

  /** Evenly spaced over the whole run. */
  public List<Sample> samples() {
    return Collections.unmodifiableList(samples);
  }

  /** The furthest that it had come when it was reset, or 0. */
  public long highestAtReset() {
    return highestAtReset;
  }

  /** Whether its profile says so, or an id was seen to be handed out twice between resets. */
  public boolean recycled() {
    return recycled;
  }

  /** Whether it took new ids while enough returned ones were free, and never reused one. */
  public boolean onlyGrows() {
    return passedOverFreeIds && !recycled;
  }

  /** Whether the call that allocates an id is also the one that indexes the tables with it. */
  public boolean allocationIndexes() {
    return allocationIndexes;
  }

  /** The lowest id that it can be expected to hand out next. */
  public long nextId() {
    return onlyGrows() || (allocated == now.live && !recycled) ? now.next : now.live;
  }

  /** False if events were lost, so that the count of live ids may be wrong. */
  public boolean complete() {
    return complete;
  }

  public @Nullable TrackedEvent lastAllocation() {
    return lastAllocation;
  }

  /** The first allocation of an id past the limit. */
  public @Nullable TrackedEvent crossing() {
    return crossing;
  }

  /** The state just after {@link #crossing}. */
  public Sample atCrossing() {
    return atCrossing;
  }

  /** The first call from Java that indexed the tables past the limit. */
  public @Nullable TrackedEvent firstOverrun() {
    return firstOverrun;
  }

  public @Nullable TrackedEvent lastOverrun() {
    return lastOverrun;
  }

  public StrayWrites strays() {
    return strays;
  }

  void apply(TrackedEvent event) {
    limit = event.limit() > 0 ? event.limit() : limit;
    switch (event.action()) {
      case DECLARED -> {
        recycled |= event.value() != 0;
        allocationIndexes = event.operand() != 0;
      }
      case ALLOCATED -> allocate(event);
      case RETURNED -> giveBack(event);
      case RESET -> {
        highestAtReset = Math.max(highestAtReset, now.next);
        now = new Sample(now.call, now.time, 0, 0);
        allocated = 0;
      }
      case STORED -> strays.add(event);
      case INDEXED -> {
        firstOverrun = firstOverrun == null ? event : firstOverrun;
        lastOverrun = event;
      }
      default -> {}
    }
  }

  private void allocate(TrackedEvent event) {
    long count = event.operand();
    if (count <= 0) {
      return;
    }
    long first = event.subject() >= 0 ? event.subject() : recycled ? now.live : now.next;
    boolean fresh = now.next == 0;
    passedOverFreeIds |= first >= now.next && allocated - now.live >= count;
    allocated += count;
    lowest = fresh ? first : Math.min(lowest, first);
    now =
        new Sample(now.call + 1, event.time(), Math.max(now.next, first + count), now.live + count);
    // Threads report out of order, so a low id is no sign of reuse. More ids than fit the range is.
    recycled |= allocated > now.next - lowest;
    sinceReset = fresh ? now : sinceReset;
    lastAllocation = event;
    if (crossing == null && limit > 0 && first + count > limit) {
      crossing = event;
      atCrossing = now;
    }
    sample();
  }

  private void giveBack(TrackedEvent event) {
    long count = Math.max(0, event.operand());

    now = new Sample(now.call, now.time, now.next, Math.max(0, now.live - count));
  }

  private void sample() {
    if (now.call % stride != 0) {
      return;
    }
    samples.add(now);
    if (samples.size() == MAX_SAMPLES) {
      stride *= 2;
      samples.removeIf(sample -> sample.call % stride != 0);
    }
  }

  void missEvents() {
    complete = false;
  }

  void write(Payload out) {
    out.text(name, TrackedEvent.MAX_NAME).number(limit).number(stride).number(highestAtReset);
    out.number(allocated).number(lowest);
    out.number(recycled ? 1 : 0).number(passedOverFreeIds ? 1 : 0).number(complete ? 1 : 0);
    out.number(allocationIndexes ? 1 : 0);
    now.write(out);
    sinceReset.write(out);
    atCrossing.write(out);
    out.number(samples.size());
    for (Sample sample : samples) {
      sample.write(out);
    }
    for (TrackedEvent mark :
        new TrackedEvent[] {lastAllocation, crossing, firstOverrun, lastOverrun}) {
      TrackedEvent.write(mark, out);
    }
    strays.write(out);
  }

  static IdCounter read(Fields in) {
    IdCounter counter = new IdCounter(in.text());
    counter.limit = in.number();
    counter.stride = Math.max(1, in.number());
    counter.highestAtReset = in.number();
    counter.allocated = in.number();
    counter.lowest = in.number();
    counter.recycled = in.number() != 0;
    counter.passedOverFreeIds = in.number() != 0;
    counter.complete = in.number() != 0;
    counter.allocationIndexes = in.number() != 0;
    counter.now = Sample.read(in);
    counter.sinceReset = Sample.read(in);
    counter.atCrossing = Sample.read(in);
    for (int left = in.count(); left > 0; left--) {
      counter.samples.add(Sample.read(in));
    }
    counter.lastAllocation = TrackedEvent.read(in);
    counter.crossing = TrackedEvent.read(in);
    counter.firstOverrun = TrackedEvent.read(in);
    counter.lastOverrun = TrackedEvent.read(in);
    counter.strays.read(in);
    return counter;
  }
}
