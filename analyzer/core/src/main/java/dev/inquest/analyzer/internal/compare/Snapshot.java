package dev.inquest.analyzer.internal.compare;

import dev.inquest.analyzer.internal.triage.Bucket;
import java.util.List;
import java.util.SortedMap;

/**
 * The bugs and test results of one run, read afresh or from a saved baseline.
 *
 * @param tests by name
 */
public record Snapshot(List<Bucket> buckets, SortedMap<String, TestResult> tests) {}
