package dev.inquest.recording.internal.file;

import dev.inquest.recording.internal.model.Loss;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects what a reader had to skip. */
public final class Damage {
  private final Map<String, Long> counts = new LinkedHashMap<>();

  public void add(String what, long count) {
    if (count > 0) {
      counts.merge(what, count, Long::sum);
    }
  }

  public List<Loss> losses() {
    return counts.entrySet().stream()
        .map(entry -> new Loss(Loss.Cause.DAMAGED, entry.getKey(), entry.getValue()))
        .toList();
  }
}
