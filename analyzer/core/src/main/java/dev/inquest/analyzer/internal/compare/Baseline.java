package dev.inquest.analyzer.internal.compare;

import dev.inquest.analyzer.internal.compare.TestResult.Outcome;
import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.render.Json;
import dev.inquest.analyzer.internal.triage.Bucket;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A run's snapshot as a file, small and stable enough to keep under version control. */
public final class Baseline {
  /** Raised when the file's shape changes, or when signatures of the same crashes do. */
  private static final int VERSION = 1;

  private static final String MARK = "inquestBaseline";

  private Baseline() {}

  public static void write(Snapshot snapshot, Path file) {
    StringWriter text = new StringWriter();
    Json.writeObject(
        text,
        json -> {
          json.writeNumberProperty(MARK, VERSION);
          Json.objects(
              json,
              "bugs",
              snapshot.buckets(),
              bucket -> {
                json.writeStringProperty("signature", bucket.signature());
                json.writeStringProperty("title", bucket.title());
                json.writeNumberProperty("count", bucket.count());
                Json.strings(json, "tests", bucket.tests());
              });
          json.writeObjectPropertyStart("tests");
          snapshot
              .tests()
              .forEach((name, test) -> json.writeStringProperty(name, Words.lower(test.outcome())));
          json.writeEndObject();
        });
    try {
      Files.createDirectories(file.toAbsolutePath().resolve("..").normalize());
      Files.writeString(file, text.toString());
    } catch (IOException e) {
      throw new BadInput(file, e);
    }
  }

  static boolean recognizes(List<String> lines) {
    String start = String.join("", lines.subList(0, Math.min(lines.size(), 5))).strip();
    return start.startsWith("{") && start.contains('"' + MARK + '"');
  }

  static Snapshot read(TextFile file) {
    try {
      JsonNode root = new JsonMapper().readTree(String.join("\n", file.lines()));
      int version = root.required(MARK).intValue();
      if (version != VERSION) {
        throw new BadInput(
            file.source()
                + ": a baseline of version "
                + version
                + ", and this Inquest reads version "
                + VERSION
                + ". Save it again with `inquest triage --save-baseline`");
      }
      SortedMap<String, TestResult> tests = new TreeMap<>();
      for (Map.Entry<String, JsonNode> test : root.required("tests").properties()) {
        Outcome outcome = Outcome.valueOf(test.getValue().stringValue().toUpperCase(Locale.ROOT));
        tests.put(test.getKey(), TestResult.of(test.getKey(), outcome, "", "", file.source()));
      }
      return new Snapshot(
          root.required("bugs").valueStream().map(Baseline::bucket).toList(), tests);
    } catch (JacksonException | IllegalArgumentException e) {
      throw new BadInput(file.source() + ": the baseline is damaged or cut short");
    }
  }

  private static Bucket bucket(JsonNode bug) {
    return new Bucket(
        bug.required("signature").stringValue(),
        bug.required("title").stringValue(),
        null,
        bug.required("count").intValue(),
        null,
        null,
        null,
        List.of(),
        bug.path("tests").valueStream().map(JsonNode::stringValue).toList(),
        List.of());
  }
}
