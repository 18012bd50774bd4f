package dev.inquest.analyzer.internal.bindings.model;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.binary.internal.convention.Signature;
import dev.inquest.binary.internal.model.CType;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Java's idea of a C function, said in C types so that the two can be compared. Each type is an
 * alias that carries its Java spelling.
 *
 * @param type for JNI, with the two parameters that the JVM adds
 * @param varargs what one call passed for the {@code ...}; null if no call is known
 */
public record JavaBinding(
    Style style,
    String symbol,
    CType.FunctionType type,
    @Nullable List<CType> varargs,
    Culprit declaration,
    Citation at) {

  /** The boundary that a binding crosses. */
  public enum Style {
    JNI,
    JNA,
    FFM
  }

  /** How many leading parameters the Java source does not show. */
  public int hiddenParameters() {
    return style == Style.JNI ? 2 : 0;
  }

  /** The fixed parameters, then the variadic arguments if they are known. */
  public Signature signature() {
    return Signature.of(type, varargs == null ? List.of() : varargs);
  }

  /** Such as {@code int gzopen(String, String)}. */
  public String spell() {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    type.parameters().stream().skip(hiddenParameters()).forEach(p -> list.add(p.type().name()));
    if (type.variadic()) {
      list.add("...");
    }
    String name = declaration.name();
    return type.result().name()
        + " "
        + (style == Style.JNI ? name.substring(name.lastIndexOf('.') + 1) : symbol)
        + list;
  }
}
