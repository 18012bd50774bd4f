package dev.inquest.binary.internal.compare;

import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Prototype;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that one binary calls under another signature than the other defines it with.
 *
 * @param detail the first difference, in words
 */
public record SignatureMismatch(
    Side caller, Prototype declared, Side callee, Prototype defined, String detail) {

  public boolean isVariadic() {
    return declared.type().variadic() != defined.type().variadic();
  }

  /** Compares what {@code caller} imports from {@code callee}. Mangled names check themselves. */
  public static List<SignatureMismatch> between(Side caller, Side callee) {
    List<SignatureMismatch> mismatches = new ArrayList<>();
    for (String symbol : caller.binary().symbols().undefined()) {
      if (symbol.startsWith("_Z") || callee.binary().symbols().exported(symbol) == null) {
        continue;
      }
      Prototype declared = caller.types().prototype(symbol);
      Prototype defined = declared == null ? null : callee.types().prototype(symbol);
      String detail =
          declared == null || defined == null ? null : difference(declared.type(), defined.type());
      if (declared != null && defined != null && detail != null) {
        mismatches.add(new SignatureMismatch(caller, declared, callee, defined, detail));
      }
    }
    return mismatches;
  }

  private static @Nullable String difference(CType.FunctionType call, CType.FunctionType body) {
    if (call.variadic() != body.variadic()) {
      return "only the " + (call.variadic() ? "call" : "definition") + " is variadic";
    }
    int passed = call.parameters().size();
    if (passed != body.parameters().size()) {
      return "it takes " + body.parameters().size() + " arguments and is given " + passed;
    }
    for (int i = 0; i < passed; i++) {
      CType given = call.parameters().get(i).type();
      CType taken = body.parameters().get(i).type();
      if (!passedAlike(given, taken)) {
        return "argument "
            + (i + 1)
            + " is passed as "
            + given.name()
            + " and read as "
            + taken.name();
      }
    }
    boolean ignored =
        call.result().resolved() instanceof CType.VoidType
            && !(body.result().resolved() instanceof CType.Aggregate);
    return ignored || passedAlike(call.result(), body.result())
        ? null
        : "its result is " + body.result().name() + " and is read as " + call.result().name();
  }

  /** Two versions of one struct are a matter of layout, and are reported as that. */
  private static boolean passedAlike(CType first, CType second) {
    CType one = first.resolved();
    CType other = second.resolved();
    if (one instanceof CType.Aggregate && one.name().equals(other.name())) {
      return true;
    }
    return one.size() == other.size() && isFloat(one) == isFloat(other);
  }

  private static boolean isFloat(CType type) {
    return ValueClass.of(type) == ValueClass.FLOAT;
  }
}
