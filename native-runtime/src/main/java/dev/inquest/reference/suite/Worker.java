package dev.inquest.reference.suite;

import dev.inquest.reference.binding.Libraries;
import dev.inquest.reference.binding.RefRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Runs the tests that have no line yet in a results file, and adds one for each. */
public final class Worker {
  static final String PASSED = "passed";

  private Worker() {}

  public static void main(String[] args) throws IOException {
    Path results = Path.of(args[0]);
    RefRuntime runtime = Libraries.runtime();
    List<KernelTests.Test> tests = KernelTests.all();
    for (KernelTests.Test test : tests.subList(Files.readAllLines(results).size(), tests.size())) {
      record(results, outcome(test, runtime));
    }
  }

  static void record(Path results, String outcome) throws IOException {
    Files.writeString(results, outcome + "\n", StandardOpenOption.APPEND);
  }

  private static String outcome(KernelTests.Test test, RefRuntime runtime) {
    try {
      test.body().accept(runtime);
      return PASSED;
    } catch (AssertionError failure) {
      return String.valueOf(failure.getMessage());
    }
  }
}
