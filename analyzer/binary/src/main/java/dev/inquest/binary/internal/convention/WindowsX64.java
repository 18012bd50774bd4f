package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Windows x64: every argument takes one slot, and the first four slots are registers. A variadic
 * callee reads only the integer registers, so its callers put a floating value in both kinds.
 */
final class WindowsX64 implements Convention {
  private static final List<String> INTEGERS = List.of("rcx", "rdx", "r8", "r9");
  private static final Set<Long> SIZES_BY_VALUE = Set.of(1L, 2L, 4L, 8L);

  @Override
  public List<Location> put(Signature signature) {
    return locate(signature, true);
  }

  @Override
  public List<Location> read(Signature signature) {
    return locate(signature, false);
  }

  @Override
  public boolean returnsInMemory(CType result) {
    return ValueClass.of(result) == ValueClass.AGGREGATE && !SIZES_BY_VALUE.contains(result.size());
  }

  private List<Location> locate(Signature signature, boolean caller) {
    int firstSlot = returnsInMemory(signature.result()) ? 1 : 0;
    List<Location> locations = new ArrayList<>();
    for (int i = 0; i < signature.arguments().size(); i++) {
      CType type = signature.passed(i);
      Location location = slot(firstSlot + i, type, signature.isVariadic(i), caller);
      locations.add(SIZES_BY_VALUE.contains(type.size()) ? location : location.byAddress());
    }
    return locations;
  }

  /** The stack keeps a home for each register, so the fifth slot lies at 32. */
  private static Location slot(int slot, CType type, boolean variadic, boolean caller) {
    if (slot >= INTEGERS.size()) {
      return Location.onStack((long) slot * ArgumentArea.SLOT);
    }
    String integer = INTEGERS.get(slot);
    if (ValueClass.of(type) != ValueClass.FLOAT || (variadic && !caller)) {
      return Location.in(List.of(integer));
    }
    Location vector = Location.in(List.of("xmm" + slot));
    return variadic ? vector.mirroredIn(integer) : vector;
  }
}
