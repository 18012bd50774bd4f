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

  /** The same difference, once the value is known to be a number and not half a pointer. */
  public Mismatch asNumberForPointer(String advice) {
    String effect = detail.replaceFirst(", so .*", ", so the number is used as an address");
    return new Mismatch(Flaw.NUMBER_FOR_POINTER, Severity.BREAKS, position, effect, advice);
  }

  public boolean breaks() {
    return severity == Severity.BREAKS;
  }
}
