package dev.inquest.analyzer.internal.triage;

import dev.inquest.analyzer.internal.report.Analysis;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Crashes on their way into buckets. Piles can be filled apart and merged, and the buckets do not
 * depend on the order of either. A pile is not thread-safe.
 */
public final class Pile implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Comparator<CrashDigest> BEST_FIRST =
      Comparator.comparingInt(CrashDigest::worth)
          .reversed()
          .thenComparing(crash -> crash.sources().get(0))
          .thenComparing(CrashDigest::fingerprint);

  private final ArrayList<CrashDigest> crashes = new ArrayList<>();
  private final HashMap<String, String> strings = new HashMap<>();
  private final HashMap<List<String>, List<String>> lists = new HashMap<>();

  private boolean anyProcess;

  /** One death, and the files that tell of it. */
  private record Copies(CrashDigest best, List<String> sources) {}

  /** Takes a process, unless it did not die. */
  public void add(Analysis analysis) {
    anyProcess = true;
    CrashDigest crash = CrashDigest.of(analysis);
    if (crash != null) {
      add(crash);
    }
  }

  public void add(CrashDigest crash) {
    crashes.add(crash.sharing(this::share, this::share));
  }

  /** Takes all of another pile's crashes, and returns this pile. */
  public Pile merge(Pile other) {
    anyProcess |= other.anyProcess;
    other.crashes.forEach(this::add);
    return this;
  }

  /** Whether it was given no process at all, dead or not. */
  public boolean isEmpty() {
    return !anyProcess && crashes.isEmpty();
  }

  public List<CrashDigest> crashes() {
    return Collections.unmodifiableList(crashes);
  }

  /** The bugs, largest first. */
  public List<Bucket> buckets() {
    List<Copies> deaths = deaths();
    Contrast contrast = new Contrast(deaths.stream().map(Copies::best).toList());
    return deaths.stream()
        .collect(Collectors.groupingBy(death -> death.best.signature()))
        .values()
        .stream()
        .map(bug -> bucket(bug, contrast))
        .sorted(Bucket.LARGEST_FIRST)
        .toList();
  }

  /** A copy without a time, such as the header on a console, joins the best copy that has one. */
  private List<Copies> deaths() {
    List<Copies> deaths = new ArrayList<>();
    Map<String, Copies> byMoment = new HashMap<>();
    Map<String, Copies> byFingerprint = new HashMap<>();
    for (CrashDigest crash : crashes.stream().sorted(BEST_FIRST).toList()) {
      String moment = crash.fingerprint() + " " + crash.time();
      Copies death =
          crash.time() == null ? byFingerprint.get(crash.fingerprint()) : byMoment.get(moment);
      if (death == null) {
        death = new Copies(crash, new ArrayList<>());
        deaths.add(death);
        byMoment.put(moment, death);
        byFingerprint.putIfAbsent(crash.fingerprint(), death);
      }
      death.sources.addAll(crash.sources());
    }
    return deaths;
  }

  private static Bucket bucket(List<Copies> deaths, Contrast contrast) {
    List<CrashDigest> bug = deaths.stream().map(Copies::best).toList();
    CrashDigest example = bug.get(0);
    List<Instant> times =
        bug.stream().map(CrashDigest::time).filter(Objects::nonNull).sorted().toList();
    return new Bucket(
        example.signature(),
        example.title(),
        cause(bug),
        bug.size(),
        times.isEmpty() ? null : times.get(0),
        times.isEmpty() ? null : times.get(times.size() - 1),
        example.sources().get(0),
        contrast.sharedBy(bug),
        bug.stream().map(CrashDigest::test).filter(Objects::nonNull).distinct().sorted().toList(),
        deaths.stream().flatMap(death -> death.sources.stream()).distinct().sorted().toList());
  }

  /** One flipped bit is a hint. The same bit at unrelated places is what only hardware does. */
  private static @Nullable String cause(List<CrashDigest> bug) {
    CrashDigest example = bug.get(0);
    long sites = bug.stream().map(CrashDigest::site).distinct().count();
    return example.signature().startsWith("bit-flip") && sites > 1
        ? "Probably bad RAM: the same bit is flipped at " + sites + " unrelated places."
        : example.cause();
  }

  private String share(String text) {
    return strings.computeIfAbsent(text, Function.identity());
  }

  private List<String> share(List<String> texts) {
    List<String> known = lists.get(texts);
    if (known == null) {
      known = texts.stream().map(this::share).toList();
      lists.put(known, known);
    }
    return known;
  }
}
