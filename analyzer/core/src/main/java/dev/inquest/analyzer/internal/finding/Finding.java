package dev.inquest.analyzer.internal.finding;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Claim;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mistake, with the evidence for it.
 *
 * @param kind its name in reports, such as {@code use-after-free}
 * @param summary the verdict, in one sentence
 * @param culprit the one place that a person would open to fix it
 * @param next runs that would confirm it, or tell it from another cause
 * @param handle the native value whose life the timeline picks out
 */
public record Finding(
    String kind,
    Confidence confidence,
    Link link,
    String summary,
    @Nullable Culprit culprit,
    List<Claim> evidence,
    String fix,
    List<String> next,
    List<Exhibit> exhibits,
    @Nullable Long handle) {
  public Finding {
    if (evidence.isEmpty()) {
      throw new IllegalArgumentException("a finding of kind " + kind + " cites no evidence");
    }
  }

  public static Builder of(String kind, Confidence confidence, Link link) {
    return new Builder(kind, confidence, link);
  }

  public Finding withConfidence(Confidence other) {
    return new Finding(kind, other, link, summary, culprit, evidence, fix, next, exhibits, handle);
  }

  /** Gathers a finding's parts in the order that a detector meets them. */
  public static final class Builder {
    private final String kind;
    private final Confidence confidence;
    private final Link link;
    private final List<Claim> evidence = new ArrayList<>();
    private final List<String> next = new ArrayList<>();
    private final List<Exhibit> exhibits = new ArrayList<>();
    private @Nullable Culprit culprit;
    private @Nullable Long handle;

    private Builder(String kind, Confidence confidence, Link link) {
      this.kind = kind;
      this.confidence = confidence;
      this.link = link;
    }

    public Builder culprit(@Nullable Culprit place) {
      culprit = place;
      return this;
    }

    public Builder because(String claim, Citation source) {
      evidence.add(new Claim(claim, source));
      return this;
    }

    public Builder because(List<Claim> claims) {
      evidence.addAll(claims);
      return this;
    }

    public Builder next(String step) {
      next.add(step);
      return this;
    }

    public Builder show(Exhibit exhibit) {
      exhibits.add(exhibit);
      return this;
    }

    public Builder handle(long value) {
      handle = value;
      return this;
    }

    public Finding conclude(String summary, String fix) {
      return new Finding(
          kind,
          confidence,
          link,
          summary,
          culprit,
          List.copyOf(evidence),
          fix,
          List.copyOf(next),
          List.copyOf(exhibits),
          handle);
    }
  }
}
