package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.ArrayList;
import java.util.List;

/**
 * A scalar, or an array of scalars, somewhere inside a value.
 *
 * @param path the members that lead to it, such as {@code st_atim.tv_sec}
 * @param size the bytes that it covers, all elements together
 * @param type the type of one element
 * @param overlaid whether it lies in a union, and so shares its bytes
 */
public record Leaf(
    String path, long offset, long size, CType type, boolean bitField, boolean overlaid) {
  private static final int MOST_LEAVES = 4096;
  private static final int MOST_NESTING = 32;

  /** The leaves of a type in order of declaration; of a huge type, the first few thousand. */
  public static List<Leaf> flatten(CType type) {
    List<Leaf> leaves = new ArrayList<>();
    new Leaf("", 0, type.size(), type, false, false).expand(leaves, 0);
    return leaves;
  }

  public ValueClass valueClass() {
    return ValueClass.of(type);
  }

  public long end() {
    return offset + size;
  }

  public boolean isArray() {
    return size > type.size();
  }

  public boolean overlaps(long from, long to) {
    return offset < to && from < end();
  }

  private void expand(List<Leaf> leaves, int depth) {
    if (size == 0 || depth > MOST_NESTING || leaves.size() >= MOST_LEAVES) {
      return;
    }
    Layout layout = Structs.layout(type);
    if (type.resolved() instanceof CType.ArrayType array) {
      new Leaf(path, offset, size, array.element(), false, overlaid).expand(leaves, depth + 1);
    } else if (layout == null || type.size() == 0) {
      leaves.add(this);
    } else {
      expandStructs(layout, leaves, depth);
    }
  }

  private void expandStructs(Layout layout, List<Leaf> leaves, int depth) {
    long count = Math.min(size / type.size(), MOST_LEAVES);
    for (long i = 0; i < count && leaves.size() < MOST_LEAVES; i++) {
      String owner = count > 1 ? path + "[" + i + "]" : path;
      for (Layout.Member member : layout.members()) {
        String name = member.base() ? "" : member.name();
        boolean bits = member.bitSize() > 0;
        new Leaf(
                owner.isEmpty() || name.isEmpty() ? owner + name : owner + "." + name,
                offset + i * type.size() + member.offset(),
                bits ? (member.bitOffset() % 8 + member.bitSize() + 7) / 8 : member.type().size(),
                member.type(),
                bits,
                overlaid || layout.union())
            .expand(leaves, depth + 1);
      }
    }
  }
}
