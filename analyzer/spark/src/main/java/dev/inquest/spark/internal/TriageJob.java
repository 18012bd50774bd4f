package dev.inquest.spark.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.input.Input;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.render.Format;
import dev.inquest.analyzer.internal.render.Inert;
import dev.inquest.analyzer.internal.triage.Pile;
import dev.inquest.analyzer.internal.triage.TriageView;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.SerializableConfiguration;

/** {@code inquest triage} for an archive too large for one machine. */
public final class TriageJob {
  private TriageJob() {}

  public static void main(String[] args) {
    if (args.length < 2) {
      System.err.println("usage: spark-submit inquest-spark.jar OUTPUT.json|OUTPUT.html INPUT...");
      System.exit(2);
    }
    try (JavaSparkContext spark =
        new JavaSparkContext(new SparkConf().setAppName("inquest triage"))) {
      run(spark, new Path(args[0]), List.of(args).subList(1, args.length));
    } catch (IOException e) {
      System.err.println("inquest: " + Inert.line(String.valueOf(e.getMessage())));
      System.exit(2);
    }
  }

  private static void run(JavaSparkContext spark, Path output, List<String> inputs)
      throws IOException {
    SerializableConfiguration hadoop = new SerializableConfiguration(spark.hadoopConfiguration());
    List<Batch> batches = Batch.of(inputs, hadoop.value());
    if (batches.isEmpty()) {
      throw new IOException("no files in " + String.join(", ", inputs));
    }
    Sorted all =
        spark
            .parallelize(batches, batches.size())
            .map(batch -> Sorted.of(batch.inputs(hadoop.value())))
            .treeReduce(Sorted::merge);
    Format format = output.getName().endsWith(".html") ? Format.HTML : Format.JSON;
    try (OutputStream out = output.getFileSystem(hadoop.value()).create(output)) {
      out.write(
          format
              .render(
                  new TriageView(
                      all.pile().buckets(),
                      all.unreadable().stream()
                          .sorted(Comparator.comparing(Unreadable::toString))
                          .toList()))
              .getBytes(UTF_8));
    }
  }

  /** What some of the files gave. */
  private record Sorted(Pile pile, List<Unreadable> unreadable) implements Serializable {
    static Sorted of(List<Input> inputs) {
      Pile pile = new Pile();
      return new Sorted(pile, Explainer.standard().analyzeInputs(inputs, pile::add));
    }

    Sorted merge(Sorted other) {
      return new Sorted(
          pile.merge(other.pile),
          Stream.concat(unreadable.stream(), other.unreadable.stream()).toList());
    }
  }
}
