package dev.inquest.analyzer.internal.detect.tracked;

import dev.inquest.analyzer.internal.detect.Detector;
import dev.inquest.analyzer.internal.enrich.Investigation;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import dev.inquest.recording.internal.tracked.Action;
import dev.inquest.recording.internal.tracked.IdCounter;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** An id past its limit was used on a table. It is a cause only with a {@link StrayLink}. */
final class IdPastLimit implements Detector {
  @Override
  public List<Finding> detect(Investigation investigation) {
    return Scene.search(
        investigation,
        scene ->
            scene.tracked().counters().stream()
                .filter(IdPastLimit::wasOverrun)
                .map(counter -> describe(scene, counter)));
  }

  static boolean wasOverrun(IdCounter counter) {
    return counter.firstOverrun() != null || counter.strays().first() != null;
  }

  private static Finding describe(Scene scene, IdCounter counter) {
    Optional<StrayLink> link = StrayLink.find(scene, counter);
    TrackedEvent use =
        Objects.requireNonNullElseGet(counter.strays().first(), counter::firstOverrun);
    Finding.Builder finding =
        Finding.of(
                "index-out-of-bounds",
                link.map(StrayLink::confidence).orElse(Confidence.PROVEN),
                link.isPresent() ? Link.ORIGIN : Link.NONE)
            .culprit(
                scene.nativeElseJava(Objects.requireNonNullElse(counter.crossing(), use).origin()))
            .because(Counters.crossing(scene, counter))
            .because(overrun(scene, counter, use), scene.at());
    if (counter.now().call() > 0) {
      finding.show(Counters.growth(counter));
    }
    if (link.isPresent()) {
      finding.because(link.get().evidence());
    } else if (scene.investigation().death() != null) {
      finding.because("Nothing that was written past the limit shows in this death.", scene.at());
    }
    return finding.conclude(
        "The counter %s passed its limit of %s, and its ids indexed past the end of a table%s."
            .formatted(
                counter.name(),
                Counters.number(counter.limit()),
                link.map(found -> ": " + found.effect()).orElse("")),
        Counters.fix(counter));
  }

  private static String overrun(Scene scene, IdCounter counter, TrackedEvent first) {
    String site = scene.site(first.origin());
    return first.action() == Action.STORED
        ? "%s went past the tables, the first for id %d in %s."
            .formatted(
                Words.count(counter.strays().count(), "write", "writes"), first.subject(), site)
        : "Id %d was the first to be used past the limit, by %s.".formatted(first.subject(), site);
  }
}
