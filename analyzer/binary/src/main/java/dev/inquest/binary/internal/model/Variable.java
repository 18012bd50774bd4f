package dev.inquest.binary.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A global variable, a local one or a parameter.
 *
 * @param address where it lies, if that is fixed
 */
public record Variable(
    String name, CType type, @Nullable Long address, @Nullable SourcePlace declared) {}
