package dev.inquest.acceptance.binaries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Folders;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.report.Explanation;
import dev.inquest.analyzer.internal.report.Report;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A JVM that dies in {@code strlen}, three calls deep in a library without frame pointers. */
final class Crashes {
  static final String NATIVE =
      """
      #include <jni.h>
      #include <string.h>
      namespace text {
      __attribute__((always_inline)) inline size_t length_of(const char *name) {
        return strlen(name);
      }
      __attribute__((noinline)) size_t measure(const char *name) {
        return length_of(name) + 1;
      }
      }
      extern "C" JNIEXPORT jlong JNICALL Java_Main_measure(JNIEnv *, jclass, jlong name) {
        return text::measure(reinterpret_cast<const char *>(name)) * 2;
      }
      """;

  /** With an argument, it unpacks the library from its class path and deletes the copy. */
  private static final String MAIN =
      """
      import java.nio.file.*;
      public class Main {
        static native long measure(long name);
        public static void main(String[] args) throws Exception {
          if (args.length == 0) {
            System.loadLibrary("native");
          } else {
            Path copy = Files.createTempFile("unpacked", ".so");
            Files.write(copy, Main.class.getResourceAsStream(args[0]).readAllBytes());
            System.load(copy.toString());
            Files.delete(copy);
          }
          measure(0x6c616e7265746e49L);
        }
      }
      """;

  /** What the stack must show of that library. */
  static final List<String> FRAMES =
      List.of(
          "text::length_of (native.cpp:5)",
          "text::measure (native.cpp:8)",
          "Java_Main_measure (native.cpp:12)");

  private Crashes() {}

  static Program inStrlen(Path work) throws IOException {
    return of(work, NATIVE);
  }

  static Program of(Path work, String source) throws IOException {
    return Program.of(work, 17, Map.of("Main.java", MAIN, "native.cpp", source));
  }

  static Path log(Path folder) throws IOException {
    return Folders.only(folder, "hs_err.*\\.log");
  }

  static Report explain(Path evidence, Path... symbols) {
    Explanation explanation =
        Explainer.standard().withSymbols(List.of(symbols)).explain(List.of(evidence));
    assertThat(explanation.unreadable()).isEmpty();
    assertThat(explanation.reports()).hasSize(1);
    return explanation.reports().get(0);
  }

  /** The frames that have a line in the library's source. */
  static List<String> sourceFrames(Report report) {
    return report.scene().stack().stream()
        .filter(frame -> "native.cpp".equals(frame.file()))
        .map(Frame::describe)
        .toList();
  }

  /** Builds the library again, one line further down: the same code under other line numbers. */
  static void rebuild(Path work) throws IOException {
    Path jdk = Needs.jdk(17);
    Files.writeString(work.resolve("native.cpp"), "\n" + NATIVE);
    Finished.run(
            work,
            "g++",
            "-g",
            "-O1",
            "-shared",
            "-fPIC",
            "-I" + jdk.resolve("include"),
            "-I" + jdk.resolve("include/linux"),
            "-o",
            "libnative.so",
            "native.cpp")
        .succeeded();
  }
}
