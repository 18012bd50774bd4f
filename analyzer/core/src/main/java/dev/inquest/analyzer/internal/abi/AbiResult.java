package dev.inquest.analyzer.internal.abi;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.finding.Finding;
import java.util.List;

/**
 * What {@code abi} found.
 *
 * @param findings those that can hurt first
 * @param compared a line for each thing that was checked, and how far
 * @param notCompared what could not be checked, and why
 * @param anyRead whether any input was readable
 */
public record AbiResult(
    List<Finding> findings, List<String> compared, List<Unreadable> notCompared, boolean anyRead) {}
