package dev.inquest.binary.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the members of a struct, class or union lie.
 *
 * @param name qualified by namespace and class; for an unnamed struct, that of its typedef
 * @param members in order of declaration, base classes first
 */
public record Layout(
    String name, long size, boolean union, List<Member> members, @Nullable SourcePlace declared) {

  /**
   * A data member or a base class.
   *
   * @param name empty for an unnamed struct or union; for a base class, the name of the class
   * @param bitOffset from the start of the enclosing type
   * @param bitSize the width of a bit-field, otherwise 0
   */
  public record Member(String name, CType type, long bitOffset, int bitSize, boolean base) {
    /** In bytes. */
    public long offset() {
      return bitOffset / Byte.SIZE;
    }
  }
}
