package dev.inquest.binary.internal.dwarf;

import dev.inquest.binary.internal.io.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the unit, the function and the inlined calls at an address. */
final class CodeIndex {
  private record Placed<T>(CodeRange range, T owner) {}

  private final DwarfFile file;
  private final Map<Unit, List<Placed<Die>>> functions = new HashMap<>();
  private @Nullable List<Placed<Long>> listed;
  private @Nullable List<Placed<Unit>> declared;

  CodeIndex(DwarfFile file) {
    this.file = file;
  }

  /** {@code .debug_aranges} is quick, but Clang does not write it. */
  @Nullable Unit unitAt(long address) {
    if (listed == null) {
      listed = readAddressTable();
    }
    Long offset = find(listed, address);
    if (offset != null) {
      return file.unitAt(offset);
    }
    if (declared == null) {
      List<Placed<Unit>> ranges = new ArrayList<>();
      for (Unit unit : file.units()) {
        CodeRange.of(unit.root()).forEach(range -> ranges.add(new Placed<>(range, unit)));
      }
      declared = ranges;
    }
    return find(declared, address);
  }

  /** The function, then the blocks and inlined calls inside it, that hold an address. */
  List<Die> scopesAt(long address) {
    Unit unit = unitAt(address);
    List<Die> scopes = new ArrayList<>();
    Die scope =
        unit == null ? null : find(functions.computeIfAbsent(unit, CodeIndex::functions), address);
    while (scope != null) {
      scopes.add(scope);
      scope = childAt(scope, address);
    }
    return scopes;
  }

  private static @Nullable Die childAt(Die scope, long address) {
    for (Die child : scope.children()) {
      if ((child.tag() == Tag.INLINED || child.tag() == Tag.BLOCK)
          && CodeRange.covers(child, address)) {
        return child;
      }
      // Clang nests inlined calls in blocks that have no code of their own.
      if (child.tag() == Tag.BLOCK
          && CodeRange.of(child).isEmpty()
          && childAt(child, address) != null) {
        return child;
      }
    }
    return null;
  }

  private static List<Placed<Die>> functions(Unit unit) {
    List<Placed<Die>> ranges = new ArrayList<>();
    for (int offset : unit.outline().functions()) {
      Die function = unit.die(offset);
      CodeRange.of(function).forEach(range -> ranges.add(new Placed<>(range, function)));
    }
    return ranges;
  }

  private static <T> @Nullable T find(List<Placed<T>> ranges, long address) {
    for (Placed<T> placed : ranges) {
      if (placed.range().contains(address)) {
        return placed.owner();
      }
    }
    return null;
  }

  private List<Placed<Long>> readAddressTable() {
    List<Placed<Long>> ranges = new ArrayList<>();
    Cursor in = file.section("aranges", 0);
    while (in.remaining() > 0) {
      int start = in.position();
      Extent extent = Extent.read(in);
      Long unit = in.skip(2).unsigned(extent.offsetSize());
      int size = in.u8();
      int pair = Math.max(1, 2 * size);
      in.skip(1).skip(Math.floorMod(start - in.position(), pair));
      while (in.position() + pair <= extent.end()) {
        ranges.add(new Placed<>(CodeRange.sized(in.unsigned(size), in.unsigned(size)), unit));
      }
      in.seek(extent.end());
    }
    return ranges;
  }
}
