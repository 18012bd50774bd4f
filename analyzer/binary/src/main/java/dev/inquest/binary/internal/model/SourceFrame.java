package dev.inquest.binary.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * The function and line behind an address.
 *
 * @param function its qualified name without parameters, such as {@code ns::Error::~Error}
 * @param linkageName its mangled name, or for C its plain one
 * @param inlined whether it was compiled into the next frame
 */
public record SourceFrame(
    @Nullable String function,
    @Nullable String linkageName,
    @Nullable SourcePlace place,
    boolean inlined) {}
