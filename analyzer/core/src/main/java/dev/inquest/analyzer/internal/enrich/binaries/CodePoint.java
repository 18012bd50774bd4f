package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Frame;

/**
 * Where in a binary a frame of the dying thread was.
 *
 * @param address one of the binary's own, inside the instruction that faulted or made the call
 */
public record CodePoint(Frame frame, ProcessLibrary library, long address) {}
