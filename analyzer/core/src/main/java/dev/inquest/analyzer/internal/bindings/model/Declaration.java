package dev.inquest.analyzer.internal.bindings.model;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.CType;

/**
 * What a C function really takes and returns.
 *
 * @param origin where that was learnt, such as "the debug information of libz.so.1"
 */
public record Declaration(String symbol, CType.FunctionType type, String origin, Citation at) {
  public String spell() {
    return type.spell(symbol);
  }

  /** The same source, compiled for a platform whose {@code long} may have another width. */
  public Declaration compiledFor(Target target) {
    return new Declaration(symbol, target.dataModel().translate(type), origin, at);
  }
}
