package dev.inquest.analyzer.internal.render;

import dev.inquest.analyzer.internal.finding.Finding;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A command's result, ready for every output format. */
public interface View {
  /** The result for people: text, Markdown and HTML. */
  Document document();

  /** Writes the members that follow {@code "schema"} in the top JSON object. */
  void writeJson(JsonGenerator json);

  /** The findings for SARIF. */
  default List<Finding> findings() {
    return List.of();
  }

  /** Whether one of the findings is an error; the others are warnings. */
  default boolean isError(Finding finding) {
    return true;
  }
}
