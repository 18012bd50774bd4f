package dev.inquest.analyzer.internal.read.scan;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Topic;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The topics of a report that is small enough to read whole. */
public final class FixedTopics implements Function<Topic, List<Cited<String>>> {
  private final Map<Topic, List<Cited<String>>> lines = new EnumMap<>(Topic.class);

  public FixedTopics with(Topic topic, List<Cited<String>> found) {
    lines.put(topic, List.copyOf(found));
    return this;
  }

  @Override
  public List<Cited<String>> apply(Topic topic) {
    return lines.getOrDefault(topic, List.of());
  }
}
