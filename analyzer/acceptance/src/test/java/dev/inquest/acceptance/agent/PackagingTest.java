package dev.inquest.acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.agent.Subject.Recorded;
import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.JdkTools;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Applications that are not a plain class path, calling the real SQLite driver. */
class PackagingTest {
  private static final String MAIN =
      """
      package shop;

      public class Main {
        public static void main(String[] args) throws Exception {
          try (var db = java.sql.DriverManager.getConnection("jdbc:sqlite::memory:")) {
            System.out.println(db.createStatement().executeQuery("select 6 * 7").getInt(1));
          }
          try (var manifest = ClassLoader.getSystemResourceAsStream("META-INF/MANIFEST.MF")) {
            System.out.println(new String(manifest.readAllBytes()).contains("Start-Class"));
          }
        }
      }
      """;

  private static final Path SQLITE = Product.jars(List.of("sqlite-jdbc")).get(0);

  private static Path work;

  @BeforeAll
  static void build(@TempDir Path folder) throws IOException {
    work = folder;
    Path source = Files.writeString(work.resolve("Main.java"), MAIN);
    Path module =
        Files.writeString(work.resolve("module-info.java"), "module shop { requires java.sql; }");
    JdkTools.run("javac", "-g", "-d", work.resolve("shop"), source, module);

    Path fat = work.resolve("fat");
    JdkTools.run("javac", "-g", "-d", fat.resolve("BOOT-INF/classes"), source);
    Files.copy(SQLITE, Files.createDirectories(fat.resolve("BOOT-INF/lib")).resolve("sqlite.jar"));
    Path jar =
        Files.copy(Product.jars(List.of("spring-boot-loader")).get(0), work.resolve("shop.jar"));
    Path manifest =
        Files.writeString(
            work.resolve("manifest.txt"),
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: shop.Main\n");
    JdkTools.run(
        "jar", "--update", "--no-compress", "--file", jar, "--manifest", manifest, "-C", fat, ".");
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aSpringBootJarWithNestedJars(int jdk) throws IOException {
    Recorded run = record(jdk, "--enable-native-access=ALL-UNNAMED", "-jar", "shop.jar");

    assertThat(run.process()).isEqualTo(new Finished(0, "42\ntrue\n", ""));
    assertOrigins(run, "BOOT-INF/lib/sqlite.jar", "BOOT-INF/classes");
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aModularApplication(int jdk) throws IOException {
    Recorded run =
        record(
            jdk,
            "--enable-native-access=org.xerial.sqlitejdbc",
            "-p",
            "shop" + File.pathSeparator + SQLITE,
            "-m",
            "shop/shop.Main");

    assertThat(run.process().succeeded().out()).startsWith("42\n");
    assertThat(run.process().err()).isEmpty();
    assertOrigins(run, SQLITE.toString(), "/shop/");
  }

  private static void assertOrigins(Recorded run, String library, String application)
      throws IOException {
    Call step =
        run.recording().calls().stream()
            .filter(call -> call.method().name().equals("column_int"))
            .findFirst()
            .orElseThrow();
    assertThat(step.result().bits()).isEqualTo(42);
    assertThat(step.method().origin()).contains(library);
    assertThat(step.stack())
        .filteredOn(frame -> frame.className().equals("shop.Main"))
        .singleElement()
        .satisfies(frame -> assertThat(frame.origin()).contains(application));
  }

  private static Recorded record(int jdk, String... words) throws IOException {
    Path folder = Files.createTempDirectory(work, "recordings");
    List<Object> command =
        new ArrayList<>(
            List.of(
                Needs.jdk(jdk).resolve("bin/java"),
                Subject.agent(folder),
                "-Djava.io.tmpdir=" + work));
    command.addAll(List.of(words));
    return new Recorded(Finished.run(work, Map.of(), command), folder);
  }
}
