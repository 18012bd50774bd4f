package dev.inquest.analyzer.internal.bindings.compare;

import org.jspecify.annotations.Nullable;

/**
 * One difference between a binding and its function.
 *
 * @param position the index of a parameter, {@link #RESULT} or {@link #WHOLE_CALL}
 * @param detail a clause that follows the declaration's name, such as "returns int, but ..."
 * @param remedy a sentence
 * @param struct the two layouts, if they are what differs
 */
public record Mismatch(
    Flaw flaw,
    Severity severity,
    int position,
    String detail,
    String remedy,
    @Nullable StructMismatch struct) {
  public static final int RESULT = -1;
  public static final int WHOLE_CALL = -2;

  Mismatch(Flaw flaw, Severity severity, int position, String detail, String remedy) {
    this(flaw, severity, position, detail, remedy, null);
  }

  public boolean breaks() {
    return severity == Severity.BREAKS;
  }
}
