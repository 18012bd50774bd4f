package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;

/**
 * One argument's way from caller to callee.
 *
 * @param index counted from 0
 * @param passed its type as the caller passes it
 * @param expected its type as the callee reads it
 */
public record Route(int index, CType passed, Location put, CType expected, Location read) {
  /** Whether the callee reads the place that the caller wrote. */
  public boolean samePlace() {
    return put.serves(read);
  }

  /** Half of a {@code double} is no {@code float}, though half of an integer is an integer. */
  public boolean sameEncoding() {
    boolean floating = ValueClass.of(passed) == ValueClass.FLOAT;
    return floating == (ValueClass.of(expected) == ValueClass.FLOAT)
        && (!floating || passed.size() == expected.size());
  }

  public boolean arrives() {
    return samePlace() && sameEncoding();
  }
}
