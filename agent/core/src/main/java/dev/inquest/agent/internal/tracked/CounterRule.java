package dev.inquest.agent.internal.tracked;

import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.profiles.internal.Detail;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.profiles.internal.Verb;
import dev.inquest.recording.internal.tracked.Action;
import org.jspecify.annotations.Nullable;

/** Applies one line of a profile about an id counter. */
final class CounterRule implements AppliedRule {
  /** Stands for the counter's next id, where a call does not show which it took. */
  private static final long UNSEEN = -1;

  private final Rule rule;
  private final ProfiledCounter counter;
  private final Reporter reporter;

  CounterRule(Rule rule, ProfiledCounter counter, Reporter reporter) {
    this.rule = rule;
    this.counter = counter;
    this.reporter = reporter;
  }

  @Override
  public @Nullable RuntimeException refuse(ObservedCall call) {
    long first;
    if (rule.verb() == Verb.INDEXES) {
      first = id(call);
    } else if (rule.verb() == Verb.ALLOCATES && counter.allocationIndexes) {
      first = reporter.writer().nextId(counter.name);
    } else {
      return null;
    }
    if (!isPastLimit(first, count(call))) {
      return null;
    }
    String reason =
        counter.name
            + " "
            + Math.max(first, counter.limit)
            + " is past the limit of "
            + counter.limit;
    return reporter.refusal(
        call, reason, "passed its limit here", reporter.writer().crossingOf(counter.name));
  }

  @Override
  public void before(ObservedCall call) {
    if (rule.verb() == Verb.INDEXES && isPastLimit(id(call), count(call))) {
      record(Action.INDEXED, id(call), count(call), call);
    } else if (rule.verb() == Verb.RETURNS) {
      // Before the call, since another thread may get these ids as soon as it has run.
      giveBack(call);
    }
  }

  @Override
  public void after(ObservedCall call) {
    if (rule.verb() == Verb.RESETS) {
      counter.forgetOwners();
      record(Action.RESET, 0, 0, call);
    } else if (rule.verb() == Verb.ALLOCATES) {
      allocate(call);
    }
  }

  private void allocate(ObservedCall call) {
    long first = id(call);
    if (first < 0 && rule.operand() != null) {
      // A negative id is how such calls fail.
      return;
    }
    long owner = reporter.value(call, rule.detail(Detail.OWNER), 0);
    if (rule.detail(Detail.OWNER) != null) {
      counter.give(owner, new ProfiledCounter.Ids(first, count(call)));
    }
    record(Action.ALLOCATED, first, count(call), call);
  }

  private void giveBack(ObservedCall call) {
    if (rule.detail(Detail.OWNER) == null) {
      record(Action.RETURNED, id(call), count(call), call);
      return;
    }
    ProfiledCounter.Ids ids = counter.takeFrom(reporter.value(call, rule.detail(Detail.OWNER), 0));
    if (ids != null) {
      record(Action.RETURNED, ids.first(), ids.count(), call);
    }
  }

  private boolean isPastLimit(long first, long count) {
    return first >= 0 && count > 0 && first > counter.limit - count;
  }

  private long id(ObservedCall call) {
    return reporter.value(call, rule.operand(), UNSEEN);
  }

  private long count(ObservedCall call) {
    return reporter.value(call, rule.detail(Detail.COUNT), 1);
  }

  private void record(Action action, long first, long count, ObservedCall call) {
    reporter.writer().ids(action, counter.name, first, count, reporter.origin(call));
  }
}
