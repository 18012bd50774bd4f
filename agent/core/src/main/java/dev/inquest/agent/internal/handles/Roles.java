package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.Recorder;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.profiles.internal.Subject;
import dev.inquest.profiles.internal.Verb;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the observer for a method: from a profile if one mentions it, else from its looks. */
final class Roles implements CallObserver.Factory {
  private final Recorder recorder;
  private final ResourceTracker tracker;
  private final ActiveProfiles profiles;

  Roles(Recorder recorder, ResourceTracker tracker, ActiveProfiles profiles) {
    this.recorder = recorder;
    this.tracker = tracker;
    this.profiles = profiles;
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    if (method.boundary() == Boundary.CALLBACK || method.boundary() == Boundary.JDK) {
      return null;
    }
    List<Rule> rules = profiles.rulesFor(method);
    return rules.isEmpty() ? inferred(method) : profiled(method, rules);
  }

  /** Error objects and counters have trackers of their own. */
  static boolean isAboutHandles(Rule rule) {
    return rule.subject() instanceof Subject.ObjectType type && !type.error();
  }

  private @Nullable CallObserver profiled(NativeMethod method, List<Rule> rules) {
    List<Rule> active = new ArrayList<>();
    for (Rule rule : rules) {
      if (isAboutHandles(rule) && rule.verb() != Verb.USES) {
        active.add(rule);
      }
    }
    int[] labels = new int[active.size()];
    for (int i = 0; i < labels.length; i++) {
      labels[i] = recorder.name(active.get(i).subject().name());
    }
    return active.isEmpty() ? null : new ProfiledCall(tracker, method, active, labels);
  }

  private @Nullable CallObserver inferred(NativeMethod method) {
    CallName name = CallName.of(method.name());
    Sense verb = name.verb();
    if (verb != null && verb.creates()) {
      return new InferredCreation(tracker, method, verb);
    }
    if (verb != null && verb.releases()) {
      return InferredRelease.fits(method) ? new InferredRelease(tracker, method, name) : null;
    }
    if (verb == Sense.RETAIN && method.parameters().size() <= 1) {
      return new InferredRetention(tracker);
    }
    if (method.result() == Kind.LONG || method.result() == Kind.POINTER) {
      return new UnnamedCreation(tracker, method);
    }
    if (verb == Sense.KEEP) {
      return InferredKeeping.fits(method) ? new InferredKeeping(tracker, method) : null;
    }
    return verb == null && UnnamedRelease.fits(method) ? new UnnamedRelease(tracker, method) : null;
  }
}
