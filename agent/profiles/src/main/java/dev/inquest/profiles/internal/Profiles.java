package dev.inquest.profiles.internal;

import java.util.ArrayList;
import java.util.List;

/** The profiles in force, in order of precedence. */
public record Profiles(List<Profile> all) {
  public static final Profiles NONE = new Profiles(List.of());

  /** The rules for a call, in file order, from the first profile that mentions it. */
  public List<Rule> rulesFor(String declaringClass, String method) {
    List<Rule> found = new ArrayList<>();
    for (Profile profile : all) {
      for (Rule rule : profile.rules()) {
        if (rule.calls().matches(declaringClass, method)) {
          found.add(rule);
        }
      }
      if (!found.isEmpty()) {
        break;
      }
    }
    return found;
  }
}
