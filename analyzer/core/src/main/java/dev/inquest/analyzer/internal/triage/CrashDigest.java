package dev.inquest.analyzer.internal.triage;

import dev.inquest.analyzer.internal.enrich.Investigation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.report.Analysis;
import dev.inquest.analyzer.internal.signature.Signature;
import dev.inquest.analyzer.internal.signature.Signatures;
import dev.inquest.analyzer.internal.signature.Site;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The little that triage keeps of one crash.
 *
 * @param cause the verdict in one sentence, if there is one
 * @param site where it died, whatever the signature goes by
 * @param fingerprint the same for every copy of this one death
 * @param worth higher for a crash with more evidence
 * @param traits the versions and the machine that it ran on
 */
public record CrashDigest(
    List<String> sources,
    String signature,
    String title,
    @Nullable String cause,
    String site,
    @Nullable Instant time,
    @Nullable Long pid,
    @Nullable String test,
    String fingerprint,
    int worth,
    List<String> traits)
    implements Serializable {
  private static final int DEEP_STACK = 9;

  /** The crash in an analysis; null if the process did not die. */
  public static @Nullable CrashDigest of(Analysis analysis) {
    Investigation facts = analysis.investigation();
    Finding cause = analysis.verdict().cause();
    Signature signature = Signatures.sign(facts, cause);
    Death death = facts.death();
    if (signature == null || death == null) {
      return null;
    }
    Long pid = facts.pid();
    return new CrashDigest(
        List.copyOf(facts.sources()),
        signature.key(),
        signature.title(),
        cause == null ? null : cause.summary(),
        Site.of(facts).key(),
        time(facts),
        pid,
        test(facts),
        fingerprint(facts, death, pid),
        worth(facts, cause),
        Traits.of(facts));
  }

  private static @Nullable Instant time(Investigation facts) {
    CrashLog log = facts.log();
    RecordedRun run = facts.recording();
    if (log != null && log.time() != null) {
      return log.time();
    }
    return run == null ? null : run.identity().started();
  }

  private static @Nullable String test(Investigation facts) {
    if (facts.recording() != null) {
      return facts.recordedTest();
    }
    CrashLog log = facts.log();
    Cited<String> named = log == null ? null : log.line(Topic.TESTS);
    return named == null ? null : named.value();
  }

  /** Only what a log's header holds goes in, so that the console's copy of it matches. */
  private static String fingerprint(Investigation facts, Death death, @Nullable Long pid) {
    CrashLog log = facts.log();
    Cited<Long> pc = log == null ? null : log.pc();
    if (pid == null && pc == null) {
      return death.at().toString();
    }
    if (death.kind() == Death.Kind.INTERNAL_ERROR || pc == null) {
      return pid + " " + Objects.hashCode(death.detail());
    }
    return pid + " " + pc.value();
  }

  private static int worth(Investigation facts, @Nullable Finding cause) {
    CrashLog log = facts.log();
    int sureness = cause == null ? 0 : Confidence.values().length - cause.confidence().ordinal();
    int evidence =
        (facts.recording() == null ? 0 : 4)
            + (log == null || log.code() == null ? 0 : 2)
            + (log == null || log.isPartial() ? 0 : 1);
    return evidence * 100 + sureness * 10 + Math.min(facts.stack().size(), DEEP_STACK);
  }

  /** The same crash, holding one shared instance of each value that many crashes repeat. */
  CrashDigest sharing(UnaryOperator<String> strings, UnaryOperator<List<String>> lists) {
    return new CrashDigest(
        sources,
        strings.apply(signature),
        strings.apply(title),
        cause == null ? null : strings.apply(cause),
        strings.apply(site),
        time,
        pid,
        test,
        fingerprint,
        worth,
        lists.apply(traits));
  }
}
