package dev.inquest.binary.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A function's declaration.
 *
 * @param name qualified by namespace and class
 */
public record Prototype(String name, CType.FunctionType type, @Nullable SourcePlace declared) {

  @Override
  public String toString() {
    return type.spell(name);
  }
}
