package dev.inquest.binary.internal.compare;

import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.DebugInfo;

/**
 * A binary in a comparison.
 *
 * @param name what reports call it
 * @param types its own debug information, or that of headers which stand in for it
 */
public record Side(String name, Binary binary, DebugInfo types) {}
