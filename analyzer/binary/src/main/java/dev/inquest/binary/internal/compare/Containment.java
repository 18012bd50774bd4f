package dev.inquest.binary.internal.compare;

import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds some types inside others, as members and base classes but not behind pointers. */
public final class Containment {
  private static final int MOST_DEPTH = 64;

  private final Set<String> wanted;
  private final Map<Layout, Map<String, Long>> known = new IdentityHashMap<>();

  public Containment(Set<String> wanted) {
    this.wanted = wanted;
  }

  /** The struct or class that a pointer points at; null for any other type. */
  public static CType.@Nullable Aggregate pointee(CType type) {
    return type.resolved() instanceof CType.Pointer pointer
            && pointer.target().resolved() instanceof CType.Aggregate aggregate
        ? aggregate
        : null;
  }

  /** The wanted types that a type is or contains, each with its first offset in bytes. */
  public Map<String, Long> within(CType type) {
    return within(type, 0);
  }

  Map<String, Long> within(Layout layout) {
    return within(layout, 0);
  }

  private Map<String, Long> within(CType type, int depth) {
    CType plain = type.resolved();
    while (plain instanceof CType.ArrayType array) {
      plain = array.element().resolved();
    }
    Layout layout = Structs.layout(plain);
    return layout == null || depth > MOST_DEPTH ? Map.of() : within(layout, depth);
  }

  private Map<String, Long> within(Layout layout, int depth) {
    Map<String, Long> found = known.putIfAbsent(layout, Map.of());
    if (found != null) {
      return found;
    }
    Map<String, Long> offsets = new TreeMap<>();
    if (wanted.contains(layout.name())) {
      offsets.put(layout.name(), 0L);
    }
    for (Layout.Member member : layout.members()) {
      within(member.type(), depth + 1)
          .forEach((name, offset) -> offsets.putIfAbsent(name, member.offset() + offset));
    }
    if (!offsets.isEmpty()) {
      known.put(layout, offsets);
    }
    return offsets;
  }
}
