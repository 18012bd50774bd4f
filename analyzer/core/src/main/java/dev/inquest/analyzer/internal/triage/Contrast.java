package dev.inquest.analyzer.internal.triage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds what one bug's crashes share and the other crashes lack. */
final class Contrast {
  private static final int MOST_TRAITS = 5;

  /** A trait still sets a bug apart if at most one in this many other crashes has it. */
  private static final int RARE = 10;

  private final Map<String, Integer> everywhere;
  private final int total;

  Contrast(List<CrashDigest> all) {
    everywhere = count(all);
    total = all.size();
  }

  /** One crash shares everything with itself, and a lone bug has nothing to differ from. */
  List<String> sharedBy(List<CrashDigest> bug) {
    int others = total - bug.size();
    if (bug.size() < 2 || others == 0) {
      return List.of();
    }
    Map<String, Integer> here = count(bug);
    List<String> apart =
        bug.get(0).traits().stream()
            .filter(trait -> here.getOrDefault(trait, 0) == bug.size())
            .filter(trait -> everywhere.getOrDefault(trait, 0) - bug.size() <= others / RARE)
            .toList();
    return apart.stream()
        .filter(trait -> apart.stream().noneMatch(other -> Traits.narrows(trait, other)))
        .limit(MOST_TRAITS)
        .toList();
  }

  private static Map<String, Integer> count(List<CrashDigest> crashes) {
    Map<String, Integer> counts = new HashMap<>();
    crashes.forEach(crash -> crash.traits().forEach(trait -> counts.merge(trait, 1, Integer::sum)));
    return counts;
  }
}
