package dev.inquest.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Submits the job's jar to a cluster of two executor processes on this machine. */
class TriageJobIT {
  private static final Path TARGET = Needs.checkout().resolve("analyzer/spark/target");
  private static final int COPIES = 20;

  @Test
  void findsTheBugsThatTriageFinds(@TempDir Path work) throws IOException {
    Path archive = Files.createDirectory(work.resolve("archive"));
    try (Stream<Path> files = Files.walk(Needs.checkout().resolve("testdata/logs"))) {
      for (Path log : files.filter(file -> file.toString().endsWith(".log")).toList()) {
        String text = Files.readString(log, StandardCharsets.ISO_8859_1);
        for (int host = 0; host < COPIES; host++) {
          Files.writeString(
              archive.resolve(host + "-" + log.getParent().getFileName() + "-" + log.getFileName()),
              text.replaceFirst("pid=\\d+", "pid=" + (100 + host / 2)),
              StandardCharsets.ISO_8859_1);
        }
      }
    }
    Path home = Files.createDirectory(work.resolve("spark"));
    Files.createSymbolicLink(home.resolve("jars"), TARGET.resolve("spark-jars"));
    Files.createFile(home.resolve("RELEASE"));

    Finished.run(
            work,
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "localhost"),
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-cp",
                home.resolve("jars") + "/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[2,1,1024]",
                "--conf",
                "spark.ui.enabled=false",
                TARGET.resolve("inquest-spark.jar"),
                "bugs.json",
                archive))
        .succeeded();

    JsonNode distributed =
        JsonMapper.shared()
            .readTree(
                Files.readString(work.resolve("bugs.json"))
                    .replace("file:" + archive, archive.toString()));
    assertThat(distributed.get("buckets").size()).isGreaterThan(1);
    assertThat(distributed)
        .isEqualTo(Product.inquest(work, "triage", "--format", "json", archive).succeeded().json());
  }
}
