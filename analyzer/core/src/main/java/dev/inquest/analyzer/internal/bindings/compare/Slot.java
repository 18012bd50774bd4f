package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.List;

/**
 * A parameter or result as both sides declare it.
 *
 * @param position as in {@link Mismatch}
 * @param label such as "parameter 2 (mode)"
 * @param fromC whether the value goes from C to Java, as a result or a callback's parameter does
 */
record Slot(
    JavaBinding.Style style, int position, String label, CType java, CType c, boolean fromC) {

  /** The difference, with the usual remedy: to declare what C has. */
  List<Mismatch> differs(Flaw flaw, Severity severity, String consequence) {
    String remedy =
        style == JavaBinding.Style.JNI
            ? "Make the Java method and the C function agree on "
                + label
                + "; javac -h writes the C declaration."
            : "Declare " + label + " as " + Spellings.of(style, c) + ".";
    String detail =
        "declares "
            + label
            + " as "
            + java.name()
            + (ValueClass.of(java) == ValueClass.AGGREGATE ? ", by value," : "")
            + " where C has "
            + c.name()
            + ", "
            + consequence;
    return List.of(new Mismatch(flaw, severity, position, detail, remedy));
  }
}
