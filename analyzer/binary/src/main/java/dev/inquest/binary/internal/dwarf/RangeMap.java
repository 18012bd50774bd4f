package dev.inquest.binary.internal.dwarf;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Owners of address ranges. Where several claim one function, as with inline ones, the first wins.
 */
final class RangeMap<T> {
  private record Owned<T>(CodeRange range, T owner) {}

  private final NavigableMap<Long, Owned<T>> byStart = new TreeMap<>();

  void put(CodeRange range, T owner) {
    if (range.contains(range.low())) {
      byStart.putIfAbsent(range.low(), new Owned<>(range, owner));
    }
  }

  @Nullable T get(long address) {
    Map.Entry<Long, Owned<T>> entry = byStart.floorEntry(address);
    return entry != null && entry.getValue().range().contains(address)
        ? entry.getValue().owner()
        : null;
  }
}
