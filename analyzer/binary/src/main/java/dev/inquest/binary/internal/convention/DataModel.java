package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The widths, in bytes, of the C types that differ between 64-bit platforms. */
public record DataModel(int longSize, int wcharSize, int longDoubleSize) {
  /** Typedefs that may be {@code long} on one platform, yet have one width on all. */
  private static final Pattern FIXED_WIDTH =
      Pattern.compile("(?i).*(64|size|ptr|intmax|offset).*|_*(time_t|jlong)");

  private static final Pattern LONG = Pattern.compile("((un)?signed )?long( unsigned)?( int)?");
  private static final DataModel LINUX = new DataModel(8, 4, 16);
  private static final int MOST_NESTING = 64;

  /** Structs refer to themselves, so types beyond this many pointers are left as they are. */
  private static final int MOST_POINTERS = 3;

  /**
   * What the source of a function type from Linux would give if it were compiled for this model.
   */
  public CType.FunctionType translate(CType.FunctionType function) {
    return equals(LINUX) ? function : translate(function, 0, 0);
  }

  private CType.FunctionType translate(CType.FunctionType function, int depth, int pointers) {
    return new CType.FunctionType(
        translate(function.result(), depth, pointers),
        function.parameters().stream()
            .map(each -> new CType.Parameter(each.name(), translate(each.type(), depth, pointers)))
            .toList(),
        function.variadic());
  }

  private CType translate(CType type, int depth, int pointers) {
    UnaryOperator<CType> inner = part -> translate(part, depth + 1, pointers);
    if (depth > MOST_NESTING) {
      return type;
    } else if (type.name().equals("wchar_t")) {
      return Scalars.integer(type.name(), wcharSize);
    } else if (type instanceof CType.Scalar scalar) {
      return new CType.Scalar(scalar.name(), sizeOf(scalar), scalar.encoding());
    } else if (type instanceof CType.Alias alias && !hasFixedWidth(alias)) {
      return new CType.Alias(alias.name(), inner.apply(alias.target()), alias.declared());
    } else if (type instanceof CType.Const constant) {
      return new CType.Const(inner.apply(constant.target()));
    } else if (type instanceof CType.ArrayType array) {
      return new CType.ArrayType(inner.apply(array.element()), array.count());
    } else if (type instanceof CType.Pointer pointer && pointers < MOST_POINTERS) {
      return new CType.Pointer(
          translate(pointer.target(), depth + 1, pointers + 1), pointer.size());
    } else if (type instanceof CType.FunctionType function) {
      return translate(function, depth + 1, pointers);
    } else if (type instanceof CType.Aggregate aggregate) {
      return rearrange(aggregate, inner);
    }
    return type;
  }

  /** Members keep their offsets unless one of them changes size. */
  private static CType rearrange(CType.Aggregate aggregate, UnaryOperator<CType> translation) {
    Layout layout = aggregate.layout();
    if (layout == null) {
      return aggregate;
    }
    List<Layout.Member> members = new ArrayList<>();
    boolean resized = false;
    for (Layout.Member member : layout.members()) {
      CType type = translation.apply(member.type());
      resized |= type.size() != member.type().size();
      members.add(
          new Layout.Member(
              member.name(), type, member.bitOffset(), member.bitSize(), member.base()));
    }
    int packing = (int) Structs.alignment(aggregate);
    return Structs.aggregate(
        aggregate.name(),
        resized
            ? Structs.arrange(layout.name(), layout.union(), members, packing, layout.declared())
            : new Layout(layout.name(), layout.size(), layout.union(), members, layout.declared()));
  }

  private static boolean hasFixedWidth(CType.Alias alias) {
    return ValueClass.of(alias) == ValueClass.INTEGER
        && FIXED_WIDTH.matcher(alias.name()).matches();
  }

  private long sizeOf(CType.Scalar scalar) {
    if (LONG.matcher(scalar.name()).matches()) {
      return longSize;
    }
    return scalar.name().equals("long double") ? longDoubleSize : scalar.size();
  }
}
