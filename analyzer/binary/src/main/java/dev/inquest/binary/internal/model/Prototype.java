package dev.inquest.binary.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A function's declaration.
 *
 * @param name qualified by namespace and class
 * @param symbol its name in symbol tables
 * @param defined whether this binary holds its code, rather than only calling it
 */
public record Prototype(
    String name,
    String symbol,
    CType.FunctionType type,
    boolean defined,
    @Nullable SourcePlace declared) {

  @Override
  public String toString() {
    return type.spell(name);
  }
}
