package dev.inquest.analyzer.internal.enrich;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.RunOutcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one process. Detectors work from this alone.
 *
 * @param log the crash log, or one made from the process's last words
 * @param death null for a process that ended normally, and for a dump taken on request
 */
public record Investigation(
    List<String> sources,
    Platform platform,
    @Nullable CrashLog log,
    @Nullable RecordedRun recording,
    @Nullable RunOutcome outcome,
    @Nullable Death death,
    @Nullable Fault fault) {}
