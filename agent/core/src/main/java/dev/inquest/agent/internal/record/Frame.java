package dev.inquest.agent.internal.record;

import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.calls.CallSlot;
import dev.inquest.recording.internal.file.Bytes;
import dev.inquest.recording.internal.model.Kind;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The call at one depth of a lane, reused for every such call. This is the hot path: it allocates
 * nothing, and for a method without observers it stores no reference, which would cost a garbage
 * collector's barrier.
 */
final class Frame extends NativeCall {
  private final Recorder recorder;
  private final Lane lane;
  private final ByteBuffer buffer;
  private final int depth;

  private int method;
  private int at;
  private int words;
  private long sequence;
  private long sum;
  private boolean observed;

  /** Whether leaving the call takes more than the two stores that complete its record. */
  private boolean eventful;

  private boolean kept;
  private int nestedAt = -1;
  private @Nullable Observation observation;
  private @Nullable Frame inner;

  Frame(Recorder recorder, Lane lane, ByteBuffer buffer, int depth) {
    this.recorder = recorder;
    this.lane = lane;
    this.buffer = buffer;
    this.depth = depth;
  }

  void open(Site site, int stack, int slot, long callSequence, long time, long thread) {
    long siteWord = (long) stack << 32 | site.id;
    ByteBuffer out = buffer;
    Bytes.retract(out, slot);
    out.putLong(slot + CallSlot.SITE, siteWord);
    out.putLong(slot + CallSlot.SEQUENCE, callSequence);
    out.putLong(slot + CallSlot.TIME, time);
    out.putLong(slot + CallSlot.THREAD, thread);
    sum = CallSlot.mix(CallSlot.mix(CallSlot.mix(siteWord, callSequence), time), thread);
    method = site.id;
    at = slot;
    words = 0;
    sequence = callSequence;
    CallObserver[] observers = site.observers;
    observed = observers != Site.UNOBSERVED;
    if (observed) {
      eventful = true;
      observation().open(site, observers, stack, time, thread);
    }
  }

  @Override
  public void argument(long bits) {
    int word = words;
    words = word + 1;
    if (word < CallSlot.MAX_WORDS) {
      buffer.putLong(at + CallSlot.ARGUMENTS + word * Long.BYTES, bits);
      sum = CallSlot.mix(sum, bits);
    }
  }

  @Override
  public void reference(@Nullable Object value) {
    try {
      Kind kind = site().kindAtWord[words];
      add(
          kind,
          recorder.references.bits(kind, value),
          recorder.references.size(kind, value),
          value);
    } catch (Throwable failure) {
      recorder.health.fail(failure);
    }
  }

  @Override
  public void value(long bits, long size, @Nullable Object object) {
    try {
      add(site().kindAtWord[words], bits, size, object);
    } catch (Throwable failure) {
      recorder.health.fail(failure);
    }
  }

  @Override
  public void enter(@Nullable Object receiver) {
    Bytes.commit(buffer, at, CallSlot.stamp(sum, storedWords(), depth, CallSlot.IN_FLIGHT));
    lane.depth = depth + 1;
    if (observed) {
      RuntimeException refusal = observation().before(receiver, buffer, at, storedWords());
      if (refusal != null) {
        fail(CallSlot.REFUSED, refusal);
        throw refusal;
      }
    }
  }

  @Override
  public void returned(long bits) {
    leave(CallSlot.RETURNED, bits, null, null);
  }

  @Override
  public void returnedReference(@Nullable Object value) {
    long word = 0;
    try {
      Kind kind = site().method.result();
      References references = recorder.references;
      word = References.firstWord(kind, references.bits(kind, value), references.size(kind, value));
    } catch (Throwable failure) {
      recorder.health.fail(failure);
    }
    leave(CallSlot.RETURNED, word, value, null);
  }

  @Override
  public void returnedValue(long bits, @Nullable Object object) {
    leave(CallSlot.RETURNED, bits, object, null);
  }

  @Override
  public void threw(Throwable exception) {
    fail(CallSlot.THREW, exception);
  }

  /** Has the finished call copied to the ring that all threads share. */
  void keep() {
    kept = true;
    eventful = true;
  }

  /** Copies the call out of the ring, because a callback is about to make calls inside it. */
  void nest() {
    if (nestedAt < 0 && lane.holds(sequence)) {
      nestedAt = lane.nestOffset(depth);
      if (nestedAt >= 0) {
        CallSlot.copy(buffer, at, buffer, nestedAt);
      }
      eventful = true;
    }
  }

  Frame inner() {
    if (inner == null) {
      inner = new Frame(recorder, lane, buffer, depth + 1);
    }
    return inner;
  }

  /**
   * The id of the method of a call in flight here or deeper that has this argument, else 0. Another
   * thread asks, so the stamp is read on both sides of the arguments.
   */
  int methodUsing(long value) {
    int slot = nestedAt;
    slot = slot >= 0 ? slot : at;
    long stamp = buffer.getLong(slot);
    VarHandle.acquireFence();
    if (CallSlot.outcome(stamp) != CallSlot.IN_FLIGHT) {
      return Methods.NONE;
    }
    int found = Methods.NONE;
    for (int word = 0; word < CallSlot.words(stamp); word++) {
      if (buffer.getLong(slot + CallSlot.ARGUMENTS + word * Long.BYTES) == value) {
        found = (int) buffer.getLong(slot + CallSlot.SITE);
      }
    }
    VarHandle.acquireFence();
    if (found != Methods.NONE && buffer.getLong(slot) == stamp) {
      return found;
    }
    Frame next = inner;
    return next != null && lane.depth > depth + 1 ? next.methodUsing(value) : Methods.NONE;
  }

  private void add(Kind kind, long bits, long size, @Nullable Object object) {
    if (observed && object != null) {
      observation().setObject(words, object);
    }
    argument(References.firstWord(kind, bits, size));
    if (kind.words() == 2) {
      argument(size + 1);
    }
  }

  private void fail(int outcome, Throwable exception) {
    int name = 0;
    try {
      name = recorder.name(exception.getClass().getName());
    } catch (StackOverflowError | OutOfMemoryError exhausted) {
      // The exception is probably the same shortage. The record goes without its name.
    }
    leave(outcome, name, null, exception);
  }

  private void leave(
      int outcome, long result, @Nullable Object object, @Nullable Throwable thrown) {
    // Past the retained depth no frame hears of the calls inside it, so the ring is always asked.
    if (lane.holds(sequence)) {
      complete(at, outcome, result);
    }
    if (eventful) {
      leaveEventfully(outcome, result, object, thrown);
    }
    // A virtual thread may leave on another carrier than the one that owns the lane.
    VarHandle.releaseFence();
    lane.depth = depth;
  }

  private void complete(int slot, int outcome, long result) {
    buffer.putLong(slot + CallSlot.RESULT, result);
    Bytes.commit(
        buffer, slot, CallSlot.stamp(CallSlot.mix(sum, result), storedWords(), depth, outcome));
  }

  private void leaveEventfully(
      int outcome, long result, @Nullable Object object, @Nullable Throwable thrown) {
    try {
      if (nestedAt >= 0) {
        complete(nestedAt, outcome, result);
      }
      if (observed) {
        observation().after(thrown == null ? result : 0, object, thrown);
      }
      if (kept && (nestedAt >= 0 || lane.holds(sequence))) {
        recorder.keptCalls.add(buffer, nestedAt >= 0 ? nestedAt : at);
      }
    } catch (Throwable failure) {
      recorder.health.fail(failure);
    }
    nestedAt = -1;
    kept = false;
    eventful = false;
  }

  private int storedWords() {
    return Math.min(words, CallSlot.MAX_WORDS);
  }

  private Site site() {
    return Objects.requireNonNull(recorder.methods.site(method));
  }

  private Observation observation() {
    if (observation == null) {
      observation = new Observation(recorder, this);
    }
    return observation;
  }
}
