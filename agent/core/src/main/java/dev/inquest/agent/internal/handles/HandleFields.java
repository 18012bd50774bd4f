package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.jdk.Jdk;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the handle that a wrapper object keeps in a field, where native code looks it up. */
final class HandleFields extends ClassValue<long[]> {
  private static final HandleFields OFFSETS = new HandleFields();

  /** The first likely field that holds an address, or 0. */
  static long handleOf(@Nullable Object wrapper) {
    if (wrapper == null) {
      return 0;
    }
    for (long offset : OFFSETS.get(wrapper.getClass())) {
      long value = Jdk.getLong(wrapper, offset);
      if (Pointers.looksLikeOne(value)) {
        return value;
      }
    }
    return 0;
  }

  /** The fields that are named like a handle; failing that, a class's only {@code long}. */
  @Override
  protected long[] computeValue(Class<?> type) {
    List<Field> longs = longFields(type);
    List<Field> likely = new ArrayList<>();
    for (Field field : longs) {
      if (longs.size() == 1 || Sense.FIELD.hasAny(CallName.words(field.getName()))) {
        likely.add(field);
      }
    }
    long[] offsets = new long[likely.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = Jdk.fieldOffset(likely.get(i).getDeclaringClass(), likely.get(i).getName());
    }
    return offsets;
  }

  private static List<Field> longFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    try {
      for (Class<?> c = type; c != null && c.getClassLoader() != null; c = c.getSuperclass()) {
        for (Field field : c.getDeclaredFields()) {
          if (field.getType() == long.class && !Modifier.isStatic(field.getModifiers())) {
            fields.add(field);
          }
        }
      }
      return fields;
    } catch (LinkageError absentFieldType) {
      return List.of();
    }
  }
}
