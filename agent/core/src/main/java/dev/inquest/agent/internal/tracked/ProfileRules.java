package dev.inquest.agent.internal.tracked;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.profiles.internal.Profile;
import dev.inquest.profiles.internal.Profiles;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.profiles.internal.Subject;
import dev.inquest.profiles.internal.Verb;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each method the rules that profiles have for it about errors and counters. */
final class ProfileRules implements CallObserver.Factory {
  private final Profiles profiles;
  private final Reporter reporter;
  private final Map<String, ProfiledCounter> counters = new HashMap<>();

  ProfileRules(Profiles profiles, Reporter reporter) {
    this.profiles = profiles;
    this.reporter = reporter;
    for (Profile profile : profiles.all()) {
      for (Rule rule : profile.rules()) {
        if (rule.verb() == Verb.TAKES) {
          reporter.writer().declareTakes();
        }
      }
      for (Subject subject : profile.subjects()) {
        if (subject instanceof Subject.Counter declared && !counters.containsKey(subject.name())) {
          ProfiledCounter counter = new ProfiledCounter(declared, profile.rules());
          counters.put(counter.name, counter);
          reporter
              .writer()
              .declare(counter.name, counter.limit, declared.recycled(), counter.allocationIndexes);
        }
      }
    }
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    if (method.boundary() == Boundary.CALLBACK || method.boundary() == Boundary.JDK) {
      return null;
    }
    List<AppliedRule> rules = new ArrayList<>();
    for (Rule rule : profiles.rulesFor(method.declaringClass(), method.name())) {
      ProfiledCounter counter = counters.get(rule.subject().name());
      if (rule.subject() instanceof Subject.ObjectType type && type.error()) {
        rules.add(new ErrorRule(rule, reporter));
      } else if (rule.verb().counts() && counter != null) {
        rules.add(new CounterRule(rule, counter, reporter));
      }
    }
    return rules.isEmpty() ? null : new TrackedCall(rules, reporter);
  }
}
