package dev.inquest.analyzer.internal.detect;

import dev.inquest.analyzer.internal.enrich.Investigation;
import dev.inquest.analyzer.internal.finding.Finding;
import java.util.List;

/** Looks for one cause. It does no I/O, and knows nothing of the other detectors. */
public interface Detector {
  List<Finding> detect(Investigation investigation);
}
