package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.SourcePlace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A debugging information entry: a type, a function, a member or a variable. */
final class Die {
  private static final int MOST_ORIGINS = 8;
  private static final int MOST_SCOPES = 128;

  /** Names an entry without holding its values. */
  record Key(Unit unit, int offset) {
    Die read() {
      return unit.die(offset);
    }
  }

  private final Unit unit;
  private final int offset;
  private final Abbreviation shape;
  private final long[] values;
  private final int valuesEnd;

  Die(Unit unit, int offset, Abbreviation shape, long[] values, int valuesEnd) {
    this.unit = unit;
    this.offset = offset;
    this.shape = shape;
    this.values = values;
    this.valuesEnd = valuesEnd;
  }

  Unit unit() {
    return unit;
  }

  Key key() {
    return new Key(unit, offset);
  }

  int tag() {
    return shape.tag;
  }

  boolean has(int attribute) {
    return shape.indexOf(attribute) >= 0;
  }

  /** The form of an attribute, or 0 if it is absent. */
  int form(int attribute) {
    int index = shape.indexOf(attribute);
    return index < 0 ? 0 : shape.form(index);
  }

  /** The value as stored, or 0 if it is absent. */
  long raw(int attribute) {
    int index = shape.indexOf(attribute);
    return index < 0 ? 0 : values[index];
  }

  long number(int attribute, long otherwise) {
    return Form.isConstant(form(attribute)) ? raw(attribute) : otherwise;
  }

  boolean flag(int attribute) {
    return raw(attribute) != 0;
  }

  long address(int attribute) {
    int form = form(attribute);
    boolean indexed = form == Form.ADDRX || (form >= Form.ADDRX1 && form <= Form.ADDRX4);
    return indexed ? unit.indexedAddress(raw(attribute)) : raw(attribute);
  }

  @Nullable String string(int attribute) {
    return has(attribute) ? unit.string(form(attribute), raw(attribute), unit.at(0)) : null;
  }

  @Nullable Cursor expression(int attribute) {
    if (!Form.isBlock(form(attribute))) {
      return null;
    }
    Cursor in = unit.at(raw(attribute));
    long length = Form.blockLength(in, form(attribute));
    return length == 0 ? null : in.slice(in.position(), length, "an expression");
  }

  @Nullable Die reference(int attribute) {
    long value = raw(attribute);
    return switch (form(attribute)) {
      case Form.REF1, Form.REF2, Form.REF4, Form.REF8, Form.REF_UDATA ->
          unit.die(unit.start() + value);
      case Form.REF_ADDR -> unit.file().unitAt(value).die(value);
      case Form.GNU_REF_ALT, Form.REF_SUP4, Form.REF_SUP8 ->
          unit.file().shared().unitAt(value).die(value);
      case Form.REF_SIG8 -> unit.file().typeBySignature(value);
      default -> null;
    };
  }

  List<Die> children() {
    if (!shape.hasChildren) {
      return List.of();
    }
    List<Die> children = new ArrayList<>();
    Cursor in = unit.at(valuesEnd);
    for (Die child = unit.read(in); child != null; child = unit.read(in)) {
      children.add(child);
      if (child.shape.hasChildren) {
        in.seek(unit.outline().endOf(child.offset));
      }
    }
    return children;
  }

  /**
   * This entry and those that it completes. An inlined call points at its abstract function, and a
   * definition at its declaration; each holds only what the next one lacks.
   */
  List<Die> origins() {
    List<Die> chain = new ArrayList<>(2);
    for (Die next = this; next != null; next = next.origin()) {
      chain.add(next);
      if (chain.size() > MOST_ORIGINS) {
        throw unit.at(0).damaged("entries that complete each other in");
      }
    }
    return chain;
  }

  /** The first of {@link #origins} that has an attribute, or else this entry. */
  Die holderOf(int attribute) {
    if (!has(attribute)) {
      for (Die origin : origins()) {
        if (origin.has(attribute)) {
          return origin;
        }
      }
    }
    return this;
  }

  @Nullable String name() {
    return holderOf(At.NAME).string(At.NAME);
  }

  /** The name in symbol tables. */
  @Nullable String linkageName() {
    String name = holderOf(At.LINKAGE_NAME).string(At.LINKAGE_NAME);
    if (name == null) {
      name = holderOf(At.MIPS_LINKAGE_NAME).string(At.MIPS_LINKAGE_NAME);
    }
    return name != null ? name : name();
  }

  /** The name with its namespaces and classes, or null if the entry has none. */
  @Nullable String qualifiedName() {
    String name = name();
    if (name == null) {
      return null;
    }
    Deque<String> parts = new ArrayDeque<>(List.of(name));
    for (Die scope = scope(); scope != null; scope = scope.scope()) {
      parts.addFirst(scope.scopeName());
      if (parts.size() > MOST_SCOPES) {
        throw unit.at(0).damaged("scopes that contain each other in");
      }
    }
    return String.join("::", parts);
  }

  String scopeName() {
    Die signed = reference(At.SIGNATURE);
    String name = (signed != null ? signed : this).name();
    return name != null ? name : tag() == Tag.NAMESPACE ? "(anonymous namespace)" : "(unnamed)";
  }

  @Nullable SourcePlace declared() {
    Die holder = holderOf(At.DECL_FILE);
    return holder.has(At.DECL_FILE)
        ? holder.unit.place(holder.raw(At.DECL_FILE), holderOf(At.DECL_LINE).raw(At.DECL_LINE))
        : null;
  }

  private @Nullable Die origin() {
    return reference(has(At.ABSTRACT_ORIGIN) ? At.ABSTRACT_ORIGIN : At.SPECIFICATION);
  }

  /** The namespace, class or function in which this entry was declared. */
  private @Nullable Die scope() {
    List<Die> origins = origins();
    Die scope = origins.get(origins.size() - 1).parent();
    while (scope != null && scope.tag() == Tag.BLOCK) {
      scope = scope.parent();
    }
    return scope != null
            && (Tag.isAggregate(scope.tag())
                || scope.tag() == Tag.NAMESPACE
                || scope.tag() == Tag.SUBPROGRAM)
        ? scope
        : null;
  }

  private @Nullable Die parent() {
    int parent = unit.outline().parentOf(offset);
    return parent < 0 ? null : unit.die(parent);
  }
}
