package dev.inquest.agent.internal.tracked;

import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.profiles.internal.Detail;
import dev.inquest.profiles.internal.Operand;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.recording.internal.tracked.Action;
import dev.inquest.recording.internal.tracked.Origin;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import dev.inquest.recording.internal.tracked.TrackedWriter;
import org.jspecify.annotations.Nullable;

/** Applies one line of a profile about an error object. */
final class ErrorRule implements AppliedRule {
  private final Rule rule;
  private final Reporter reporter;
  private final Action action;

  ErrorRule(Rule rule, Reporter reporter) {
    this.rule = rule;
    this.reporter = reporter;
    action =
        switch (rule.verb()) {
          case CREATES -> Action.CREATED;
          case RETAINS -> Action.RETAINED;
          case RAISES -> Action.RAISED;
          case TAKES -> Action.TAKEN;
          case RELEASES -> Action.RELEASED;
          case BORROWS -> Action.BORROWED;
          default -> Action.USED;
        };
  }

  @Override
  public @Nullable RuntimeException refuse(ObservedCall call) {
    long error = isGiven() ? reporter.value(call, rule.operand(), 0) : 0;
    TrackedEvent end = error == 0 ? null : reporter.writer().endOf(error);
    if (end == null) {
      return null;
    }
    // The error is gone, so the step changes no count, and the report shows what was prevented.
    record(call);
    return reporter.refusal(
        call,
        rule.subject().name() + " 0x" + Long.toHexString(error) + " was released",
        "released here",
        end);
  }

  @Override
  public void before(ObservedCall call) {
    if (isGiven()) {
      record(call);
    }
  }

  @Override
  public void after(ObservedCall call) {
    if (!isGiven()) {
      record(call);
    }
  }

  /** Whether the call is handed a living error. Such a step is recorded first: it may be fatal. */
  private boolean isGiven() {
    Operand operand = rule.operand();
    return operand != null
        && operand.place() == Operand.Place.ARGUMENT
        && action != Action.CREATED
        && action != Action.TAKEN;
  }

  private void record(ObservedCall call) {
    long error = reporter.value(call, rule.operand(), 0);
    if (error == 0 && (action != Action.RAISED || rule.operand() != null)) {
      return;
    }
    TrackedWriter writer = reporter.writer();
    Origin origin = reporter.origin(call);
    long size = reporter.value(call, rule.detail(Detail.SIZE), 0);
    writer.error(action, error, size, text(call, Detail.KIND), text(call, Detail.MESSAGE), origin);
    long cause = reporter.value(call, rule.detail(Detail.CAUSE), 0);
    if (cause != 0) {
      writer.error(Action.CHAINED, cause, error, "", "", origin);
    }
  }

  private String text(ObservedCall call, Detail detail) {
    Operand operand = rule.detail(detail);
    return operand != null
            && operand.place() == Operand.Place.ARGUMENT
            && operand.index() < call.method().parameters().size()
            && call.object(operand.index()) instanceof String text
        ? text
        : "";
  }
}
