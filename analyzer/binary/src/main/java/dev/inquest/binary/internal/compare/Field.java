package dev.inquest.binary.internal.compare;

import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A member as it lies in memory, with those of base classes and unnamed structs lifted up.
 *
 * @param overlaid whether it is one of the alternatives of a union
 */
public record Field(String name, CType type, long bitOffset, long bits, boolean overlaid) {
  private static final int MOST_DEPTH = 32;
  private static final int MOST_FIELDS = 10_000;
  private static final Pattern SPARE =
      Pattern.compile("(?i)(^|_)(pad|padding|reserved|unused|spare|filler)(_|\\d|$)");

  /** In bytes. */
  public long offset() {
    return bitOffset / Byte.SIZE;
  }

  /** Whether its name says that it only keeps room for later members. */
  boolean isSpare() {
    return SPARE.matcher(name).find();
  }

  boolean covers(Field other) {
    return bitOffset <= other.bitOffset && other.bitOffset + other.bits <= bitOffset + bits;
  }

  /** Whether both are stored alike. A size of 0 is that of a type whose definition is missing. */
  boolean liesAs(Field other) {
    return bitOffset == other.bitOffset
        && (bits == other.bits || bits == 0 || other.bits == 0)
        && isFloat() == other.isFloat();
  }

  private boolean isFloat() {
    return ValueClass.of(type) == ValueClass.FLOAT;
  }

  static List<Field> of(Layout layout) {
    List<Field> fields = new ArrayList<>();
    collect(layout, 0, false, 0, fields);
    return fields;
  }

  private static void collect(
      Layout layout, long start, boolean overlaid, int depth, List<Field> fields) {
    boolean inUnion = overlaid || layout.union();
    for (Layout.Member member : layout.members()) {
      long offset = start + member.bitOffset();
      Layout inner =
          (member.base() || member.name().isEmpty())
                  && member.type().resolved() instanceof CType.Aggregate aggregate
              ? aggregate.layout()
              : null;
      if (inner != null && depth < MOST_DEPTH && fields.size() < MOST_FIELDS) {
        collect(inner, offset, inUnion, depth + 1, fields);
      } else {
        long bits = member.bitSize() > 0 ? member.bitSize() : member.type().size() * Byte.SIZE;
        fields.add(new Field(member.name(), member.type(), offset, bits, inUnion));
      }
    }
  }
}
