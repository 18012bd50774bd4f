package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.SourcePlace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lays out structs as a C compiler does. */
public final class Structs {
  /** No scalar asks for more, so this limit on alignment packs nothing. */
  public static final int NATURAL = 16;

  private Structs() {}

  /** A member that is yet to be placed. */
  public static Layout.Member member(String name, CType type) {
    return new Layout.Member(name, type, 0, 0, false);
  }

  /**
   * Gives each member its offset.
   *
   * @param mostAlignment as in {@code #pragma pack}
   */
  public static Layout arrange(
      String name,
      boolean union,
      List<Layout.Member> members,
      int mostAlignment,
      @Nullable SourcePlace declared) {
    List<Layout.Member> placed = new ArrayList<>();
    long endBit = 0;
    long strictest = 1;
    for (Layout.Member member : members) {
      long alignment = Math.min(alignment(member.type()), mostAlignment);
      long unit = alignment * Byte.SIZE;
      boolean sharesUnit = member.bitSize() > 0 && endBit % unit + member.bitSize() <= unit;
      long start = union ? 0 : sharesUnit ? endBit : roundUp(endBit, unit);
      long bits = member.bitSize() > 0 ? member.bitSize() : member.type().size() * Byte.SIZE;
      placed.add(
          new Layout.Member(member.name(), member.type(), start, member.bitSize(), member.base()));
      endBit = Math.max(endBit, start + bits);
      strictest = Math.max(strictest, alignment);
    }
    long size = roundUp(endBit, strictest * Byte.SIZE) / Byte.SIZE;
    return new Layout(name, size, union, List.copyOf(placed), declared);
  }

  public static CType.Aggregate aggregate(String name, Layout layout) {
    return new CType.Aggregate(name, layout.size(), () -> Optional.of(layout));
  }

  /** The members of a struct or union; null for an opaque one and for any other type. */
  public static @Nullable Layout layout(CType type) {
    return type.resolved() instanceof CType.Aggregate aggregate ? aggregate.layout() : null;
  }

  /** What a pointer points at; null for any other type. */
  public static @Nullable CType pointee(CType type) {
    return type.resolved() instanceof CType.Pointer pointer ? pointer.target() : null;
  }

  /** The natural alignment, or less where the offsets show that the struct is packed. */
  public static long alignment(CType type) {
    if (type.resolved() instanceof CType.ArrayType array) {
      return alignment(array.element());
    }
    if (ValueClass.of(type) != ValueClass.AGGREGATE) {
      return Math.max(1, Math.min(NATURAL, Long.highestOneBit(type.size())));
    }
    long strictest = 1;
    long allowed = Long.lowestOneBit(type.size() | NATURAL);
    for (Leaf leaf : Leaf.flatten(type)) {
      long own = leaf.valueClass() == ValueClass.AGGREGATE ? 1 : alignment(leaf.type());
      strictest = Math.max(strictest, own);
      if (!leaf.bitField() && leaf.offset() % own != 0) {
        allowed = Math.min(allowed, Long.lowestOneBit(leaf.offset()));
      }
    }
    return Math.min(strictest, allowed);
  }

  static long roundUp(long value, long multiple) {
    return (value + multiple - 1) / multiple * multiple;
  }
}
