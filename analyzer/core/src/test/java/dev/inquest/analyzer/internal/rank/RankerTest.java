package dev.inquest.analyzer.internal.rank;

import static dev.inquest.analyzer.internal.finding.Confidence.LIKELY;
import static dev.inquest.analyzer.internal.finding.Confidence.POSSIBLE;
import static dev.inquest.analyzer.internal.finding.Confidence.PROVEN;
import static dev.inquest.analyzer.internal.finding.Link.MECHANISM;
import static dev.inquest.analyzer.internal.finding.Link.NONE;
import static dev.inquest.analyzer.internal.finding.Link.ORIGIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.DataFiles;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import java.util.List;
import org.junit.jupiter.api.Test;

class RankerTest {
  @Test
  void aProvenHazardIsNeverTheCause() {
    Finding overflow = finding("overflow", PROVEN, NONE);
    Finding assertion = finding("assertion", LIKELY, MECHANISM);
    assertThat(rank(overflow, assertion))
        .isEqualTo(new Verdict(assertion, List.of(), List.of(overflow)));
    assertThat(rank(overflow).cause()).isNull();
  }

  @Test
  void withoutADeathEverythingIsAHazard() {
    Finding race = finding("race", PROVEN, ORIGIN);
    assertThat(Ranker.rank(List.of(race), false))
        .isEqualTo(new Verdict(null, List.of(), List.of(race)));
  }

  @Test
  void aLikelyOriginOutranksAProvenMechanismButAPossibleOneDoesNot() {
    Finding mechanism = finding("abort", PROVEN, MECHANISM);
    assertThat(rank(mechanism, finding("origin", LIKELY, ORIGIN)).cause().kind())
        .isEqualTo("origin");
    assertThat(rank(mechanism, finding("origin", POSSIBLE, ORIGIN)).cause()).isEqualTo(mechanism);
  }

  @Test
  void aCauseAndItsSymptomAreNoRivals() {
    Finding race = finding("close-race", PROVEN, ORIGIN);
    assertThat(rank(finding("use-after-free", PROVEN, ORIGIN), race))
        .isEqualTo(new Verdict(race, List.of(), List.of()));
  }

  @Test
  void twoCausesThatFitEquallyAreBothGivenAndNeitherIsProven() {
    Verdict verdict = rank(finding("one", PROVEN, ORIGIN), finding("other", PROVEN, ORIGIN));
    assertThat(verdict.cause().confidence()).isEqualTo(LIKELY);
    assertThat(verdict.alternatives()).containsExactly(finding("other", LIKELY, ORIGIN));
  }

  @Test
  void abstainsBetweenGuesses() {
    Verdict verdict = rank(finding("one", POSSIBLE, ORIGIN), finding("other", POSSIBLE, ORIGIN));
    assertThat(verdict.cause()).isNull();
    assertThat(verdict.alternatives()).hasSize(2);
  }

  @Test
  void noTwoKindsExplainEachOtherAway() {
    List<Finding> all =
        DataFiles.lines(Ranker.class, "explanations.txt").stream()
            .map(line -> finding(line.split(":")[0], PROVEN, ORIGIN))
            .toList();
    for (Finding one : all) {
      assertThat(all)
          .filteredOn(
              other -> Explanations.explains(one, other) && Explanations.explains(other, one))
          .as(one.kind())
          .isEmpty();
    }
  }

  private static Verdict rank(Finding... findings) {
    return Ranker.rank(List.of(findings), true);
  }

  private static Finding finding(String kind, Confidence confidence, Link link) {
    return Finding.of(kind, confidence, link)
        .because("seen", Citation.of("log"))
        .conclude(kind, "mend it");
  }
}
