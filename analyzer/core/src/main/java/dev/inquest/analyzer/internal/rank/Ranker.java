package dev.inquest.analyzer.internal.rank;

import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Decides what is cause, alternative or hazard. It may abstain. */
public final class Ranker {
  private static final Comparator<Finding> STRONGEST_FIRST =
      Comparator.comparing((Finding finding) -> !isRoot(finding))
          .thenComparing(Finding::confidence)
          .thenComparing(Finding::link);

  private Ranker() {}

  /** Without a death nothing is a cause. */
  public static Verdict rank(List<Finding> findings, boolean died) {
    List<Finding> sorted = findings.stream().sorted(STRONGEST_FIRST).toList();
    List<Finding> linked =
        sorted.stream().filter(finding -> died && finding.link() != Link.NONE).toList();
    List<Finding> unexplained =
        linked.stream()
            .filter(
                finding ->
                    linked.stream().noneMatch(other -> Explanations.explains(other, finding)))
            .toList();
    // Findings that explain each other in a circle are rivals like any others.
    List<Finding> candidates = distinct(unexplained.isEmpty() ? linked : unexplained);
    List<Finding> hazards =
        distinct(
            sorted.stream()
                .filter(finding -> linked.stream().noneMatch(other -> isSame(other, finding)))
                .toList());
    if (candidates.isEmpty()) {
      return new Verdict(null, List.of(), hazards);
    }
    Finding best = candidates.get(0);
    List<Finding> rivals =
        candidates.stream().skip(1).filter(other -> isRival(best, other)).toList();
    boolean tied = rivals.stream().anyMatch(other -> STRONGEST_FIRST.compare(best, other) == 0);
    if (!tied) {
      return new Verdict(best, rivals, hazards);
    }
    if (best.confidence() == Confidence.POSSIBLE) {
      return new Verdict(null, candidates, hazards);
    }
    // Two causes that fit equally well are each less sure than either would be alone.
    Confidence lowered =
        best.confidence() == Confidence.PROVEN ? Confidence.LIKELY : Confidence.POSSIBLE;
    return new Verdict(
        best.withConfidence(lowered),
        rivals.stream().map(other -> atMost(lowered, other)).toList(),
        hazards);
  }

  /** An earlier mistake with good evidence, which outranks any account of how the process died. */
  private static boolean isRoot(Finding finding) {
    return finding.link() == Link.ORIGIN && finding.confidence() != Confidence.POSSIBLE;
  }

  /** A proven origin leaves room only for another well-founded origin. */
  private static boolean isRival(Finding best, Finding other) {
    boolean settled = isRoot(best) && best.confidence() == Confidence.PROVEN;
    return !other.kind().equals(best.kind()) && (!settled || isRoot(other));
  }

  private static Finding atMost(Confidence limit, Finding finding) {
    return finding.confidence().compareTo(limit) < 0 ? finding.withConfidence(limit) : finding;
  }

  private static List<Finding> distinct(List<Finding> findings) {
    List<Finding> kept = new ArrayList<>();
    for (Finding finding : findings) {
      if (kept.stream().noneMatch(other -> isSame(other, finding))) {
        kept.add(finding);
      }
    }
    return List.copyOf(kept);
  }

  private static boolean isSame(Finding one, Finding other) {
    return one.kind().equals(other.kind())
        && Objects.equals(one.culprit(), other.culprit())
        && (one.culprit() != null || one.summary().equals(other.summary()));
  }
}
