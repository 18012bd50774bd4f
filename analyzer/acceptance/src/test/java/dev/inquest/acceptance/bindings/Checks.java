package dev.inquest.acceptance.bindings;

import dev.inquest.acceptance.harness.Program;
import dev.inquest.analyzer.internal.bindings.BindingCheck;
import dev.inquest.binary.internal.convention.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Compiles small bindings and checks them, without running them. */
final class Checks {
  private Checks() {}

  /** Compiles a JNA interface for the given C source, and compares the two. */
  static BindingCheck.Result jna(Path work, String java, String c, Target target)
      throws IOException {
    String main =
        """
        import com.sun.jna.*;
        import com.sun.jna.ptr.*;
        import java.util.*;
        public class Main {
          static Object load() { return Native.load("native", Api.class); }
          interface Api extends Library { %s }
        }
        """
            .formatted(java);
    String headers = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n";
    Program.of(work, 17, Map.of("Main.java", main, "native.c", headers + c + "\n"), "jna");
    return check(work, List.of(work.resolve("libnative.so")), List.of(), target);
  }

  static BindingCheck.Result check(
      Path work, List<Path> binaries, List<Path> headers, Target target) {
    return BindingCheck.run(
        new BindingCheck.Request(
            List.of(work.resolve("classes")), binaries, headers, List.of(), List.of(), target));
  }

  /** Each finding as "kind Name", where the name is the last part of its culprit. */
  static List<String> found(BindingCheck.Result result) {
    return result.findings().stream()
        .map(finding -> finding.kind() + " " + finding.culprit().name().replaceFirst(".*[.$]", ""))
        .toList();
  }
}
