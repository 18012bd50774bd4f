package dev.inquest.recording.internal.bindings;

import java.util.List;

/**
 * A struct or union as Java lays it out: a JNA {@code Structure} or an FFM {@code GroupLayout}.
 *
 * @param name the class's name, or the layout's, which may be empty
 * @param stack the id of the stack that made an FFM layout, or 0
 */
public record StructLayout(String name, long size, boolean union, List<Field> fields, int stack) {
  /**
   * One member. Padding is not listed.
   *
   * @param size the whole member's width in bytes
   * @param length the number of elements if it is an array, else 0
   */
  public record Field(String name, long offset, long size, NativeType type, long length) {}
}
