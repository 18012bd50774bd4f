package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.binary.internal.model.CType;
import java.util.List;

/**
 * A parameter or result as both sides declare it.
 *
 * @param position as in {@link Mismatch}
 * @param label such as "parameter 2 (mode)"
 */
record Slot(JavaBinding.Style style, int position, String label, CType java, CType c) {

  boolean isResult() {
    return position == Mismatch.RESULT;
  }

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
            + " where C has "
            + c.name()
            + ", "
            + consequence;
    return List.of(new Mismatch(flaw, severity, position, detail, remedy));
  }
}
