package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The widths, in bytes, of the C types that differ between 64-bit platforms. */
public record DataModel(int longSize, int wcharSize, int longDoubleSize) {
  /** Typedefs that may be {@code long} on one platform, yet have one width on all. */
  private static final Pattern FIXED_WIDTH =
      Pattern.compile("(?i).*(64|size|ptr|intmax|offset).*|_*(time_t|jlong)");

  private static final Pattern LONG = Pattern.compile("((un)?signed )?long( unsigned)?( int)?");
  private static final int MOST_NESTING = 32;

  /** What the source of a function type would give if it were compiled for this data model. */
  public CType.FunctionType translate(CType.FunctionType function) {
    return translate(function, 0);
  }

  private CType.FunctionType translate(CType.FunctionType function, int depth) {
    return new CType.FunctionType(
        translate(function.result(), depth),
        function.parameters().stream()
            .map(each -> new CType.Parameter(each.name(), translate(each.type(), depth)))
            .toList(),
        function.variadic());
  }

  private CType translate(CType type, int depth) {
    int next = depth + 1;
    if (depth > MOST_NESTING) {
      return type;
    } else if (type.name().equals("wchar_t")) {
      return Scalars.integer(type.name(), wcharSize);
    } else if (type instanceof CType.Scalar scalar) {
      return new CType.Scalar(scalar.name(), sizeOf(scalar), scalar.encoding());
    } else if (type instanceof CType.Alias alias && !hasFixedWidth(alias)) {
      return new CType.Alias(alias.name(), translate(alias.target(), next), alias.declared());
    } else if (type instanceof CType.Const constant) {
      return new CType.Const(translate(constant.target(), next));
    } else if (type instanceof CType.ArrayType array) {
      return new CType.ArrayType(translate(array.element(), next), array.count());
    } else if (type instanceof CType.Pointer pointer) {
      return new CType.Pointer(translate(pointer.target(), next), pointer.size());
    } else if (type instanceof CType.FunctionType function) {
      return translate(function, next);
    } else if (type instanceof CType.Aggregate aggregate) {
      return rearrange(aggregate, next);
    }
    return type;
  }

  /** Pointers inside a struct keep their targets, since structs refer to themselves. */
  private CType rearrange(CType.Aggregate aggregate, int depth) {
    Layout layout = aggregate.layout();
    if (layout == null) {
      return aggregate;
    }
    List<Layout.Member> members = new ArrayList<>();
    boolean changed = false;
    for (Layout.Member member : layout.members()) {
      CType type = holdsPointers(member.type()) ? member.type() : translate(member.type(), depth);
      changed |= type.size() != member.type().size();
      members.add(new Layout.Member(member.name(), type, 0, member.bitSize(), member.base()));
    }
    int packing = (int) Structs.alignment(aggregate);
    return changed
        ? Structs.aggregate(
            aggregate.name(),
            Structs.arrange(layout.name(), layout.union(), members, packing, layout.declared()))
        : aggregate;
  }

  private static boolean holdsPointers(CType type) {
    return type.resolved() instanceof CType.ArrayType array
        ? holdsPointers(array.element())
        : ValueClass.of(type) == ValueClass.POINTER;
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
