package dev.inquest.binary.internal.model;

/** A global variable, a local one or a parameter. */
public record Variable(String name, CType type) {}
