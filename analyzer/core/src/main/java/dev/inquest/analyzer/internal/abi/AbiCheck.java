package dev.inquest.analyzer.internal.abi;

import dev.inquest.analyzer.internal.bindings.BindingCheck;
import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.binary.internal.convention.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares binaries with each other and with Java bindings, without running any. */
public final class AbiCheck {
  private AbiCheck() {}

  /** The platform that the user named, if any. */
  public static @Nullable Target target(@Nullable String label) {
    if (label == null) {
      return null;
    }
    return Target.parse(label)
        .orElseThrow(
            () ->
                new BadInput(
                    "the target " + label + " is none of " + String.join(", ", Target.labels())));
  }

  public static AbiResult run(BindingCheck.Request request) {
    BinaryCheck binaries = new BinaryCheck(request);
    boolean hasBindings = !request.classpath().isEmpty() || request.target() != null;
    if (!hasBindings || request.binaries().size() > 1) {
      binaries.run(!hasBindings);
    }
    List<Finding> findings = new ArrayList<>(binaries.findings());
    List<String> compared = new ArrayList<>(binaries.compared());
    Set<Unreadable> notCompared = new LinkedHashSet<>(binaries.notCompared());
    boolean anyRead = binaries.anyRead();
    if (hasBindings) {
      BindingCheck.Result bindings = BindingCheck.run(request);
      findings.addAll(bindings.findings());
      compared.addAll(bindings.compared());
      notCompared.addAll(bindings.notCompared());
      anyRead |= bindings.anyRead();
    }
    findings.sort(Comparator.comparing(finding -> finding.confidence() == Confidence.POSSIBLE));
    return new AbiResult(
        List.copyOf(findings), List.copyOf(compared), List.copyOf(notCompared), anyRead);
  }
}
