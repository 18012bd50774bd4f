package dev.inquest.analyzer.internal.matrix;

import dev.inquest.analyzer.internal.finding.Finding;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Every run of one combination. */
record Cell(int number, List<Attempt> attempts) {
  /** JSON spells these in lower case, with hyphens. */
  enum Result {
    PASSES,
    FAILS,
    FLAKY,
    NOT_RUN
  }

  List<Attempt> failures() {
    return attempts.stream().filter(run -> run.outcome() == Attempt.Outcome.FAILED).toList();
  }

  Result result() {
    boolean passed = attempts.stream().anyMatch(run -> run.outcome() == Attempt.Outcome.PASSED);
    if (failures().isEmpty()) {
      return passed ? Result.PASSES : Result.NOT_RUN;
    }
    return passed ? Result.FLAKY : Result.FAILS;
  }

  boolean isBroken() {
    return !failures().isEmpty();
  }

  String symptom() {
    return failures().stream().map(Attempt::symptom).distinct().collect(Collectors.joining(" or "));
  }

  Optional<Finding> cause() {
    return failures().stream().map(Attempt::cause).filter(Objects::nonNull).findFirst();
  }

  /** The cell as the table shows it. */
  String text() {
    return switch (result()) {
      case PASSES -> "passes";
      case FAILS -> symptom();
      case FLAKY -> "flaky: " + symptom() + " in " + failures().size() + " of " + attempts.size();
      case NOT_RUN -> "not run";
    };
  }
}
