package dev.inquest.binary.internal.model;

/**
 * A name in a symbol table.
 *
 * @param name as source code would ask for it: still mangled, but without Mach-O's leading
 *     underscore or an ELF version
 * @param size in bytes, or 0 where the format does not say
 * @param exported whether the loader offers it to other modules
 */
public record Symbol(
    String name,
    long address,
    long size,
    boolean function,
    boolean defined,
    boolean weak,
    boolean exported) {}
