package dev.inquest.analyzer.internal.signature;

/**
 * The name of a bug.
 *
 * @param key the same for every crash of the bug
 * @param title the same in words
 */
public record Signature(String key, String title) {}
