package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.hook.Members;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.bindings.StructLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The layouts of {@code Structure} classes, noted as JNA works them out. Asking for one sooner
 * would mean running the application's constructors.
 */
final class JnaLayouts {
  private final JnaCopy jna;
  private final ClassValue<Entry> entries =
      new ClassValue<>() {
        @Override
        protected Entry computeValue(Class<?> type) {
          return new Entry();
        }
      };

  private static final class Entry {
    volatile @Nullable StructLayout layout;
    final List<Runnable> waiting = new ArrayList<>();
  }

  JnaLayouts(JnaCopy jna) {
    this.jna = jna;
  }

  @Nullable StructLayout of(Class<?> structure) {
    return entries.get(structure).layout;
  }

  /** Runs the action once the layout becomes known; never, if it is known already. */
  void whenDerived(Class<?> structure, Runnable action) {
    Entry entry = entries.get(structure);
    synchronized (entry) {
      if (entry.layout == null) {
        entry.waiting.add(action);
      }
    }
  }

  /** Takes the {@code LayoutInfo} that JNA derived. A class of varying size keeps its first. */
  void derived(Class<?> structure, Object info) {
    Entry entry = entries.get(structure);
    if (entry.layout != null) {
      return;
    }
    StructLayout layout = describe(structure, info);
    List<Runnable> waiting;
    synchronized (entry) {
      entry.layout = layout;
      waiting = List.copyOf(entry.waiting);
      entry.waiting.clear();
    }
    waiting.forEach(Runnable::run);
  }

  private StructLayout describe(Class<?> structure, Object info) {
    Object mapper = Members.get(Members.field(info.getClass(), "typeMapper"), info);
    JnaTypes types = new JnaTypes(jna, mapper);
    List<StructLayout.Field> fields = new ArrayList<>();
    for (Object field : ((Map<?, ?>) Members.read(info, "fields")).values()) {
      Class<?> declared = (Class<?>) Members.read(field, "type");
      int size = (Integer) Members.read(field, "size");
      NativeType type = types.member(declared.isArray() ? declared.getComponentType() : declared);
      fields.add(
          new StructLayout.Field(
              (String) Members.read(field, "name"),
              (Integer) Members.read(field, "offset"),
              size,
              type,
              declared.isArray() && type.size() > 0 ? size / type.size() : 0));
    }
    int size = (Integer) Members.read(info, "size");
    return new StructLayout(
        structure.getName(), size, jna.is("Union", structure), List.copyOf(fields), 0);
  }
}
