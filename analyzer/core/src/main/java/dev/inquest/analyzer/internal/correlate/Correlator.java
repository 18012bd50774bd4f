package dev.inquest.analyzer.internal.correlate;

import dev.inquest.analyzer.internal.evidence.Artifact;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Registers;
import dev.inquest.analyzer.internal.evidence.Remains;
import dev.inquest.analyzer.internal.evidence.RunOutcome;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.read.core.CoreReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sorts artefacts into processes. Recordings and outcomes come first; then each crash log either
 * joins one of them or can be analysed at once, so a pile of logs never has to fit in memory.
 */
final class Correlator {
  private final List<Jvm> jvms = new ArrayList<>();
  private final List<RunOutcome> outcomes = new ArrayList<>();

  /**
   * A JVM's artefacts while they are gathered. A recording is large, so it is read again when
   * needed.
   */
  private static final class Jvm {
    final Artifact.Identity identity;
    final boolean cleanExit;
    final Supplier<@Nullable RecordedRun> recording;
    final List<CrashLog> logs = new ArrayList<>();
    @Nullable RunOutcome outcome;

    Jvm(Artifact.Identity identity, boolean cleanExit, Supplier<@Nullable RecordedRun> recording) {
      this.identity = identity;
      this.cleanExit = cleanExit;
      this.recording = recording;
    }

    /**
     * Of a full log and its header as the console showed it, the full one; a core only for want of
     * that.
     */
    Remains remains() {
      CrashLog fullest =
          logs.stream()
              .max(
                  Comparator.comparing((CrashLog log) -> log.registers() != Registers.NONE)
                      .thenComparing(log -> !log.format().equals(CoreReader.FORMAT))
                      .thenComparing(log -> !log.isPartial())
                      .thenComparing(log -> log.nativeFrames().size())
                      .thenComparing(CrashLog::source))
              .orElse(null);
      return new Remains(fullest, recording.get(), outcome);
    }
  }

  /** Takes a recording, unless it is a copy of one already taken. */
  void add(RecordedRun recording, Supplier<@Nullable RecordedRun> again) {
    Artifact.Identity identity = recording.identity();
    if (identity.pid() == null || jvms.stream().noneMatch(jvm -> jvm.identity.equals(identity))) {
      jvms.add(new Jvm(identity, recording.recording().process().cleanExit(), again));
    }
  }

  void add(RunOutcome outcome) {
    if (outcomes.stream().noneMatch(known -> known.identity().equals(outcome.identity()))) {
      outcomes.add(outcome);
    }
  }

  /** Keeps a log that belongs with a recording or an outcome, and says whether it did. */
  synchronized boolean claim(CrashLog log) {
    Jvm jvm = Matching.find(log.identity(), jvms, known -> known.identity);
    if (jvm == null) {
      RunOutcome outcome = Matching.find(log.identity(), outcomes, RunOutcome::identity);
      if (outcome == null) {
        outcome = outcomes.stream().filter(one -> isNamedAfter(one, log)).findFirst().orElse(null);
      }
      if (outcome == null) {
        return false;
      }
      jvm =
          new Jvm(
              new Artifact.Identity(
                  outcome.identity().runId(), log.identity().pid(), log.identity().started()),
              false,
              () -> null);
      jvms.add(jvm);
    }
    jvm.logs.add(log);
    return true;
  }

  /** Gives every process that has a recording or an outcome. */
  void finish(Consumer<Remains> each) {
    for (RunOutcome outcome : outcomes) {
      List<Jvm> ofRun =
          jvms.stream()
              .filter(jvm -> Objects.equals(jvm.identity.runId(), outcome.identity().runId()))
              .toList();
      if (ofRun.isEmpty()) {
        each.accept(new Remains(null, null, outcome));
      } else {
        ownerOf(outcome, ofRun).ifPresent(jvm -> jvm.outcome = outcome);
      }
    }
    jvms.stream().map(Jvm::remains).filter(remains -> !remains.sources().isEmpty()).forEach(each);
  }

  /**
   * Behind a wrapper such as a shell or Maven, the outcome tells most of the last JVM that did not
   * end well.
   */
  private static Optional<Jvm> ownerOf(RunOutcome outcome, List<Jvm> ofRun) {
    Optional<Jvm> command =
        ofRun.stream()
            .filter(jvm -> Objects.equals(jvm.identity.pid(), outcome.identity().pid()))
            .findFirst();
    if (command.isPresent() || ofRun.size() == 1) {
      return command.or(() -> Optional.of(ofRun.get(0)));
    }
    return ofRun.stream()
        .filter(jvm -> !jvm.cleanExit)
        .max(
            Comparator.comparing(
                jvm -> Objects.requireNonNullElse(jvm.identity.started(), Instant.MIN)));
  }

  private static boolean isNamedAfter(RunOutcome outcome, CrashLog log) {
    String run = outcome.identity().runId();
    return run != null && Words.fileName(log.source()).contains(run);
  }
}
