package dev.inquest.analyzer.internal.evidence;

/** A fact with the place where it was read. */
public record Cited<T>(T value, Citation at) {}
