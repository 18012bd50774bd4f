package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.profiles.internal.Detail;
import dev.inquest.profiles.internal.Operand;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.profiles.internal.Verb;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Mark;
import dev.inquest.recording.internal.resources.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the rules that a profile has for one call. */
final class ProfiledCall implements CallObserver {
  private final ResourceTracker tracker;
  private final NativeMethod method;
  private final List<Rule> rules;
  private final int[] labels;
  private final int[] pointers;

  /** Takes the id of each rule's type name in {@code labels}. */
  ProfiledCall(ResourceTracker tracker, NativeMethod method, List<Rule> rules, int[] labels) {
    this.tracker = tracker;
    this.method = method;
    this.rules = rules;
    this.labels = labels;
    pointers = Pointers.parameters(method);
  }

  @Override
  public @Nullable RuntimeException before(ObservedCall call) {
    for (int i = 0; i < labels.length; i++) {
      long ended = ended(call, rules.get(i));
      if (ended != 0) {
        tracker.end(call, ended, labels[i], Trait.PROFILED.bit());
      }
    }
    return null;
  }

  @Override
  public void after(ObservedCall call) {
    for (int i = 0; i < labels.length; i++) {
      Rule rule = rules.get(i);
      long address = call.thrown() == null ? value(call, rule.operand()) : 0;
      Verb verb = rule.verb();
      if (verb == Verb.CREATES || verb == Verb.BORROWS) {
        made(call, rule, address, labels[i]);
      } else if (verb == Verb.RETAINS) {
        tracker.table().retain(address);
      } else if (verb == Verb.KEEPS && tracker.isLive(address)) {
        long keeper = value(call, rule.detail(Detail.OWNER));
        tracker.keep(call, address, keeper, Trait.KEPT_BY_PROFILE.bit());
      } else if (verb == Verb.RELEASES && failed(call)) {
        tracker.table().amend(ended(call, rule), Trait.MAY_SURVIVE.bit());
      }
    }
  }

  private void made(ObservedCall call, Rule rule, long address, int label) {
    long size = value(call, rule.detail(Detail.SIZE));
    if (rule.detail(Detail.COUNT) != null) {
      size *= value(call, rule.detail(Detail.COUNT));
    }
    boolean borrowed = rule.verb() == Verb.BORROWS;
    if (address == 0 || address == -1) {
      if (size != 0) {
        tracker.table().revive(ended(call, rule));
      }
    } else if (!borrowed || !tracker.isCurrent(address)) {
      int traits = Trait.PROFILED.bit() | (borrowed ? Trait.BORROWED.bit() : 0);
      long owner = value(call, rule.detail(Detail.OWNER));
      Mark mark = tracker.begin(call, address, Math.max(0, size), owner, label, traits);
      if (!borrowed) {
        tracker.passOn(call, pointers, address, mark);
      }
    }
  }

  /** C reports a refusal to close, such as SQLITE_BUSY, as a status other than 0. */
  private boolean failed(ObservedCall call) {
    return call.thrown() != null || (method.result() == Kind.INT && call.result() != 0);
  }

  private long ended(ObservedCall call, Rule rule) {
    return value(
        call, rule.verb() == Verb.RELEASES ? rule.operand() : rule.detail(Detail.REPLACES));
  }

  /** 0 where an overload has no such argument. */
  private long value(ObservedCall call, @Nullable Operand operand) {
    if (operand == null) {
      return 0;
    }
    if (operand.place() == Operand.Place.RESULT) {
      return isWord(method.result()) ? call.result() : 0;
    }
    int index = operand.index();
    if (index >= method.parameters().size()) {
      return 0;
    }
    if (operand.place() == Operand.Place.OUT_ARGUMENT) {
      return tracker.storedThrough(call, index);
    }
    return isWord(method.parameters().get(index)) ? call.argument(index) : 0;
  }

  private static boolean isWord(Kind kind) {
    return kind == Kind.INT || Pointers.canHold(kind);
  }
}
