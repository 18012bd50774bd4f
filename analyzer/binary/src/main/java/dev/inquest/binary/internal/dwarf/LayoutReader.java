package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads where the members of a struct, class or union lie. */
final class LayoutReader {
  private static final int OP_PLUS_UCONST = 0x23;

  private LayoutReader() {}

  static Layout read(String name, Die definition, TypeReader types) {
    List<Layout.Member> members = new ArrayList<>();
    for (Die entry : definition.children()) {
      if (takesSpace(entry)) {
        CType type = types.typeOf(entry);
        boolean base = entry.tag() == Tag.INHERITANCE;
        members.add(
            new Layout.Member(
                base ? type.resolved().name() : Objects.requireNonNullElse(entry.name(), ""),
                type,
                bitOffset(entry, type),
                (int) entry.number(At.BIT_SIZE, 0),
                base));
      }
    }
    return new Layout(
        name,
        definition.number(At.BYTE_SIZE, 0),
        definition.tag() == Tag.UNION,
        List.copyOf(members),
        definition.declared());
  }

  /** Static members lie elsewhere, and a virtual base has no fixed place. */
  static boolean takesSpace(Die entry) {
    return entry.tag() == Tag.MEMBER
        ? !entry.flag(At.DECLARATION) && !entry.flag(At.EXTERNAL)
        : entry.tag() == Tag.INHERITANCE && !entry.flag(At.VIRTUALITY);
  }

  static long byteOffset(Die member) {
    Cursor expression = member.expression(At.DATA_MEMBER_LOCATION);
    return expression != null && expression.u8() == OP_PLUS_UCONST
        ? expression.uleb()
        : member.number(At.DATA_MEMBER_LOCATION, 0);
  }

  private static long bitOffset(Die member, CType type) {
    if (member.has(At.DATA_BIT_OFFSET)) {
      return member.raw(At.DATA_BIT_OFFSET);
    }
    long start = byteOffset(member) * Byte.SIZE;
    if (!member.has(At.BIT_OFFSET)) {
      return start;
    }
    // The older attribute counts from the most significant bit of the field's storage unit.
    long fromTop = member.raw(At.BIT_OFFSET);
    if (member.unit().at(0).buffer().order() == ByteOrder.BIG_ENDIAN) {
      return start + fromTop;
    }
    long storageBits = member.number(At.BYTE_SIZE, type.size()) * Byte.SIZE;
    return start + storageBits - fromTop - member.raw(At.BIT_SIZE);
  }
}
