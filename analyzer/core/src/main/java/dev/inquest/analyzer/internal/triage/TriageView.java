package dev.inquest.analyzer.internal.triage;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.render.Block;
import dev.inquest.analyzer.internal.render.Document;
import dev.inquest.analyzer.internal.render.Json;
import dev.inquest.analyzer.internal.render.View;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The result of {@code triage}. */
public record TriageView(List<Bucket> buckets, List<Unreadable> unreadable) implements View {
  /** Text describes this many bugs unless it is asked for details. */
  private static final int DESCRIBED = 10;

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    int crashes = buckets.stream().mapToInt(Bucket::count).sum();
    if (crashes == 0) {
      return new Document(
          "Triage", List.of(new Block.Verdict(Block.Tone.GOOD, "Triage", "No crash was found.")));
    }
    String verdict =
        Words.count(crashes, "crash is", "crashes are")
            + " "
            + Words.count(buckets.size(), "bug", "bugs")
            + ".";
    blocks.add(new Block.Verdict(Block.Tone.BAD, "Triage", verdict));
    blocks.add(BucketBlocks.table("Bugs, largest first", buckets));
    List<Block> rest = new ArrayList<>();
    for (int i = 0; i < buckets.size(); i++) {
      (i < DESCRIBED ? blocks : rest).addAll(BucketBlocks.describe((i + 1) + ".", buckets.get(i)));
    }
    if (!rest.isEmpty()) {
      blocks.add(new Block.Detail("The other bugs", rest));
    }
    return new Document("Triage", blocks);
  }

  @Override
  public void writeJson(JsonGenerator json) {
    Json.objects(json, "buckets", buckets, bucket -> bucket.writeJson(json));
    Json.unreadable(json, unreadable);
  }
}
