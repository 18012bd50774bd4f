package dev.inquest.analyzer.internal.evidence;

/** One sentence of evidence, and what supports it. */
public record Claim(String claim, Citation source) {}
