package dev.inquest.analyzer.internal.scrub;

import dev.inquest.analyzer.internal.enrich.fault.Faults;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.read.CrashReaders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A report's text without personal details, checked to give the same analysis.
 *
 * @param namesRemain whether a user's or host's name is also part of the crashing code's names, and
 *     had to stay there
 */
record ScrubbedText(List<String> lines, boolean namesRemain) {
  static ScrubbedText of(TextFile file, List<CrashLog> logs) {
    Scrubber scrubber = new Scrubber();
    List<String> placed = scrubber.byPlace(file.lines());
    List<Object> before = essentials(logs);
    for (Set<Integer> spared : List.of(Set.<Integer>of(), linesOfCode(logs))) {
      List<String> named = scrubber.byName(placed, spared);
      if (essentials(CrashReaders.read(new TextFile(file.source(), named))).equals(before)) {
        return new ScrubbedText(named, !spared.isEmpty());
      }
    }
    return new ScrubbedText(placed, !placed.equals(scrubber.byName(placed, Set.of())));
  }

  private static Set<Integer> linesOfCode(List<CrashLog> logs) {
    return logs.stream()
        .flatMap(ScrubbedText::frames)
        .map(frame -> frame.at().line())
        .collect(Collectors.toSet());
  }

  /** The facts that verdicts and signatures rest on. */
  private static List<Object> essentials(List<CrashLog> logs) {
    List<Object> facts = new ArrayList<>();
    for (CrashLog log : logs) {
      Death death = log.death();
      Fault fault = Faults.resolve(log);
      facts.add(log.platform());
      facts.add(
          death == null
              ? List.of()
              : Arrays.asList(death.kind(), death.signal(), death.module(), death.symbol()));
      facts.add(fault == null ? List.of() : Arrays.asList(fault.address(), fault.addressClass()));
      frames(log).forEach(frame -> facts.add(Arrays.asList(frame.module(), frame.symbol())));
    }
    return facts;
  }

  private static Stream<Frame> frames(CrashLog log) {
    return Stream.concat(log.nativeFrames().stream(), log.javaFrames().stream());
  }
}
