package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.hook.Members;
import java.lang.reflect.Field;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One copy of JNA, seen through reflection. A process may hold several, in different class loaders
 * or relocated to other packages.
 */
final class JnaCopy {
  private static final ClassValue<JnaCopy> BY_POINTER_CLASS =
      new ClassValue<>() {
        @Override
        protected JnaCopy computeValue(Class<?> pointer) {
          return new JnaCopy(pointer);
        }
      };

  final Class<?> pointer;
  final Class<?> structure;
  final JnaLayouts layouts = new JnaLayouts(this);
  private final Field peer;

  private JnaCopy(Class<?> pointer) {
    this.pointer = pointer;
    structure = type("Structure");
    peer = Members.field(pointer, "peer");
  }

  /** The copy that holds the given class of JNA's top package. */
  static JnaCopy holding(Class<?> member) {
    return BY_POINTER_CLASS.get(
        Members.type(member.getPackageName() + ".Pointer", member.getClassLoader()));
  }

  Class<?> type(String simpleName) {
    return Members.type(pointer.getPackageName() + "." + simpleName, pointer.getClassLoader());
  }

  boolean is(String simpleName, Class<?> type) {
    return type(simpleName).isAssignableFrom(type);
  }

  /** The address in a {@code Pointer}. */
  long address(@Nullable Object value) {
    return value == null ? 0 : Members.getLong(peer, value);
  }

  int pointerSize() {
    return (int) Members.getLong(Members.field(type("Native"), "POINTER_SIZE"), null);
  }

  int wideCharSize() {
    return (int) Members.getLong(Members.field(type("Native"), "WCHAR_SIZE"), null);
  }

  /** A field of one of JNA's classes that is never null. */
  Object read(String owner, String field, Object target) {
    return Objects.requireNonNull(Members.get(Members.field(type(owner), field), target), field);
  }
}
