package dev.inquest.profiles.internal;

/**
 * Where a value is found in a call.
 *
 * @param index the argument, counted from 0 and without the receiver; 0 for the result
 */
public record Operand(Place place, int index) {
  public static final Operand RESULT = new Operand(Place.RESULT, 0);

  /** A profile spells these {@code result}, {@code arg1} and {@code *arg1}. */
  public enum Place {
    RESULT,
    ARGUMENT,
    /** The pointer that the call stored where the argument points. */
    OUT_ARGUMENT
  }

  public static Operand argument(int index) {
    return new Operand(Place.ARGUMENT, index);
  }

  @Override
  public String toString() {
    if (place == Place.RESULT) {
      return "result";
    }
    return (place == Place.OUT_ARGUMENT ? "*arg" : "arg").concat(Integer.toString(index + 1));
  }
}
