package dev.inquest.recording.internal.tracked;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One error object, from the first event that names it. A reused address starts another life. */
public final class ErrorLife {
  private static final int FIRST_STEPS = 4;
  private static final int MAX_STEPS = 12;

  private final List<TrackedEvent> steps = new ArrayList<>();
  private long address;
  private long references = 1;
  private long omittedSteps;
  private boolean complete = true;
  private @Nullable TrackedEvent untakenRaise;
  private @Nullable TrackedEvent overwrite;
  private @Nullable TrackedEvent chain;
  private @Nullable TrackedEvent holderEnd;
  private @Nullable TrackedEvent end;

  ErrorLife(TrackedEvent first) {
    address = first.subject();
    steps.add(first);
    untakenRaise = first.action() == Action.RAISED ? first : null;
  }

  /** 0 for an error that was raised out of sight and never taken. */
  public long address() {
    return address;
  }

  /** The first and the latest steps, oldest first. */
  public List<TrackedEvent> steps() {
    return Collections.unmodifiableList(steps);
  }

  public long omittedSteps() {
    return omittedSteps;
  }

  public TrackedEvent first() {
    return steps.get(0);
  }

  public TrackedEvent last() {
    return steps.get(steps.size() - 1);
  }

  /** The references that are left; negative after too many releases. */
  public long references() {
    return references;
  }

  /** False if events were lost during this life, so that its count proves nothing. */
  public boolean complete() {
    return complete;
  }

  /** The raise that no take followed. */
  public @Nullable TrackedEvent untakenRaise() {
    return untakenRaise;
  }

  /** The raise of another error that pushed this one out of the slot. */
  public @Nullable TrackedEvent overwrite() {
    return overwrite;
  }

  /** The step that made this the cause of an error that has not released it yet. */
  public @Nullable TrackedEvent chain() {
    return chain;
  }

  /** The last release of that other error. */
  public @Nullable TrackedEvent holderEnd() {
    return holderEnd;
  }

  /** The release of the last reference. */
  public @Nullable TrackedEvent end() {
    return end;
  }

  boolean inSlotOf(Origin thread) {
    return untakenRaise != null
        && overwrite == null
        && end == null
        && untakenRaise.origin().sameThread(thread);
  }

  /** Whether it ended with nothing to report. */
  boolean uneventful() {
    return end != null && end.equals(last()) && untakenRaise == null;
  }

  void add(TrackedEvent step) {
    if (steps.size() == MAX_STEPS) {
      steps.remove(FIRST_STEPS);
      omittedSteps++;
    }
    steps.add(step);
    switch (step.action()) {
      case RETAINED -> references += end == null ? 1 : 0;
      case RAISED -> raise(step);
      case TAKEN -> take(step);
      case RELEASED -> release(step);
      // A profile cannot see the holder let go of its cause, so only native code's word counts.
      case CHAINED -> chain = step.origin().isNative() ? step : null;
      default -> {}
    }
  }

  private void raise(TrackedEvent step) {
    untakenRaise = step;
    overwrite = null;
  }

  private void take(TrackedEvent step) {
    // With no raise before it, a take hands over the reference that native code created the error
    // with, or else one that was made out of sight.
    boolean firstTake = steps.stream().filter(other -> other.action() == Action.TAKEN).count() == 1;
    references += untakenRaise != null || (firstTake && first().origin().isNative()) ? 0 : 1;
    address = step.subject();
    untakenRaise = null;
    overwrite = null;
  }

  private void release(TrackedEvent step) {
    if (--references == 0) {
      end = step;
    }
    if (references == 0 || (holderEnd != null && step.origin().isNative())) {
      chain = null;
      holderEnd = null;
    }
  }

  void overwrittenBy(TrackedEvent raise) {
    overwrite = raise;
  }

  void noteEndOf(TrackedEvent release) {
    if (chain != null && holderEnd == null && chain.operand() == release.subject()) {
      holderEnd = release;
    }
  }

  void missEvents() {
    complete &= end != null;
  }

  void write(Payload out) {
    out.number(steps.size());
    for (TrackedEvent step : steps) {
      step.write(out);
    }
    out.number(address).number(references).number(omittedSteps).number(complete ? 1 : 0);
    for (TrackedEvent mark : new TrackedEvent[] {untakenRaise, overwrite, chain, holderEnd, end}) {
      TrackedEvent.write(mark, out);
    }
  }

  static @Nullable ErrorLife read(Fields in) {
    int count = in.count();
    TrackedEvent first = TrackedEvent.read(in);
    if (first == null) {
      return null;
    }
    ErrorLife life = new ErrorLife(first);
    for (int i = 1; i < count; i++) {
      TrackedEvent step = TrackedEvent.read(in);
      if (step != null) {
        life.steps.add(step);
      }
    }
    life.address = in.number();
    life.references = in.number();
    life.omittedSteps = in.number();
    life.complete = in.number() != 0;
    life.untakenRaise = TrackedEvent.read(in);
    life.overwrite = TrackedEvent.read(in);
    life.chain = TrackedEvent.read(in);
    life.holderEnd = TrackedEvent.read(in);
    life.end = TrackedEvent.read(in);
    return life;
  }
}
