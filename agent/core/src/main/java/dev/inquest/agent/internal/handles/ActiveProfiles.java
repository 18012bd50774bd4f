package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.options.AgentOptions;
import dev.inquest.agent.internal.record.Health;
import dev.inquest.profiles.internal.Profile;
import dev.inquest.profiles.internal.ProfileException;
import dev.inquest.profiles.internal.ProfileParser;
import dev.inquest.profiles.internal.Profiles;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.profiles.internal.ShippedProfiles;
import dev.inquest.recording.internal.model.NativeMethod;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The profiles that the options ask for: the user's first, then the shipped ones. */
public final class ActiveProfiles {
  private final Profiles users;
  private final boolean withShipped;

  /** A profile with a mistake is named on standard error and left out. */
  ActiveProfiles(AgentOptions options, Health health) {
    List<Profile> read = new ArrayList<>();
    for (Path file : options.profiles()) {
      try {
        read.add(ProfileParser.read(file));
      } catch (ProfileException e) {
        Health.say("profile not used: " + e.getMessage());
        health.notInstrumented("profile was not used: " + e.getMessage());
      }
    }
    users = new Profiles(read);
    withShipped = options.shippedProfiles();
  }

  /** Those that the user named. The shipped ones have no error objects and no counters. */
  public Profiles users() {
    return users;
  }

  List<Rule> rulesFor(NativeMethod method) {
    List<Rule> rules = users.rulesFor(method.declaringClass(), method.name());
    return rules.isEmpty() && withShipped
        ? ShippedProfiles.rulesFor(method.declaringClass(), method.name())
        : rules;
  }
}
