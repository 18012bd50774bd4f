package dev.inquest.analyzer.internal.rank;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which kind of mistake brings about which other, so that the two are one story and no rivals. */
final class Explanations {
  private static final Map<String, Set<String>> SYMPTOMS = load();

  private Explanations() {}

  /** A weak finding does not explain away a stronger one, nor a mechanism an origin. */
  static boolean explains(Finding deeper, Finding symptom) {
    return SYMPTOMS.getOrDefault(deeper.kind(), Set.of()).contains(symptom.kind())
        && (deeper.link() == Link.ORIGIN || symptom.link() != Link.ORIGIN)
        && (deeper.confidence() != Confidence.POSSIBLE
            || symptom.confidence() == Confidence.POSSIBLE);
  }

  private static Map<String, Set<String>> load() {
    Map<String, Set<String>> symptoms = new HashMap<>();
    for (String line : DataFiles.lines(Explanations.class, "explanations.txt")) {
      int colon = line.indexOf(':');
      symptoms
          .computeIfAbsent(line.substring(0, colon), kind -> new HashSet<>())
          .addAll(List.of(line.substring(colon + 1).strip().split(" ")));
    }
    return symptoms;
  }
}
