package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.List;

/**
 * One side's idea of a call.
 *
 * @param arguments the fixed parameters, then the variadic arguments of this call
 * @param fixed how many of the arguments are fixed parameters
 */
public record Signature(CType result, List<CType> arguments, int fixed) {
  /** A call through a function type, with these values for its {@code ...}. */
  public static Signature of(CType.FunctionType type, List<CType> variadic) {
    List<CType> arguments = new ArrayList<>();
    type.parameters().forEach(parameter -> arguments.add(parameter.type()));
    arguments.addAll(variadic);
    return new Signature(type.result(), List.copyOf(arguments), type.parameters().size());
  }

  public boolean isVariadic(int index) {
    return index >= fixed;
  }

  /** An argument's type once C has promoted it, which it does to variadic arguments only. */
  public CType passed(int index) {
    CType type = arguments.get(index);
    if (!isVariadic(index)) {
      return type;
    }
    return switch (ValueClass.of(type)) {
      case FLOAT -> type.size() < Scalars.DOUBLE.size() ? Scalars.DOUBLE : type;
      case INTEGER -> type.size() < Scalars.INT.size() ? Scalars.INT : type;
      default -> type;
    };
  }
}
