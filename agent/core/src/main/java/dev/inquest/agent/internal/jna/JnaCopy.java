package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.hook.Members;
import java.util.Map;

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

  private JnaCopy(Class<?> pointer) {
    this.pointer = pointer;
    structure = type("Structure");
  }

  /** The copy that holds the given class of JNA's top package. */
  static JnaCopy holding(Class<?> member) {
    return BY_POINTER_CLASS.get(
        Members.type(member.getPackageName() + ".Pointer", member.getClassLoader()));
  }

  /** Whether a class lies beside JNA's {@code NativeLibrary}. */
  static boolean isJna(Class<?> type) {
    return type.getResource("NativeLibrary.class") != null
        && type.getResource("WString.class") != null;
  }

  Class<?> type(String simpleName) {
    return Members.type(pointer.getPackageName() + "." + simpleName, pointer.getClassLoader());
  }

  boolean is(String simpleName, Class<?> type) {
    return type(simpleName).isAssignableFrom(type);
  }

  /** The type mapping under a library's options. */
  JnaTypes types(Map<?, ?> options) {
    return new JnaTypes(this, options.get("type-mapper"));
  }

  /** A {@code Function}'s C name; empty for one that was made from a pointer. */
  String symbol(Object function) {
    Class<?> type = type("Function");
    return Members.get(Members.field(type, "library"), function) == null
        ? ""
        : (String) Members.call(type, "getName", function);
  }

  /** The path of a {@code Function}'s library; empty if it has none. */
  String library(Object function) {
    Object library = Members.get(Members.field(type("Function"), "library"), function);
    Object path =
        library == null
            ? null
            : Members.get(Members.field(library.getClass(), "libraryPath"), library);
    return path instanceof String known ? known : "";
  }

  int pointerSize() {
    return (int) Members.getLong(Members.field(type("Native"), "POINTER_SIZE"), null);
  }

  int wideCharSize() {
    return (int) Members.getLong(Members.field(type("Native"), "WCHAR_SIZE"), null);
  }
}
