package dev.inquest.analyzer.internal.enrich;

import dev.inquest.analyzer.internal.enrich.call.FatalCall;
import dev.inquest.analyzer.internal.enrich.fault.Faults;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Remains;
import dev.inquest.recording.internal.resources.Resources;
import dev.inquest.recording.internal.tracked.Tracked;
import java.nio.file.Path;
import java.util.List;

/** Works out, once, what the detectors need. All reading of binaries happens here. */
public final class Enricher {
  private final List<Path> symbols;

  /** The folders hold binaries and debug files that are not where the process had them. */
  public Enricher(List<Path> symbols) {
    this.symbols = List.copyOf(symbols);
  }

  public Investigation enrich(Remains remains) {
    RecordedRun recording = remains.recording();
    CrashLog log = remains.log();
    Death death = log == null ? null : log.death();
    Fault fault = log == null ? null : Faults.resolve(log);
    Platform platform =
        (log == null ? Platform.UNKNOWN : log.platform())
            .or(recording == null ? Platform.UNKNOWN : recording.platform());
    return new Investigation(
        remains.sources(),
        platform,
        log,
        recording,
        remains.outcome(),
        death,
        fault,
        FatalCall.find(log, recording, death),
        recording == null ? Resources.NONE : Resources.read(recording.recording()),
        recording == null ? Tracked.NONE : Tracked.read(recording.recording()));
  }
}
