package dev.inquest.agent.internal.ffm;

import dev.inquest.agent.internal.hook.Members;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.bindings.NativeType.Kind;
import dev.inquest.recording.internal.bindings.StructLayout;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Describes FFM's memory layouts and function descriptors. It loads FFM's classes, so it must not
 * be touched while one of them is being patched.
 */
final class Layouts {
  private static final int MOST_NESTING = 8;
  private static final Class<?> DESCRIPTOR = foreign("FunctionDescriptor");
  private static final Class<?> LAYOUT = foreign("MemoryLayout");
  private static final Class<?> VALUE = foreign("ValueLayout");
  private static final Class<?> ADDRESS = foreign("AddressLayout");
  private static final Class<?> GROUP = foreign("GroupLayout");
  private static final Class<?> UNION = foreign("UnionLayout");
  private static final Class<?> SEQUENCE = foreign("SequenceLayout");
  private static final Class<?> PADDING = foreign("PaddingLayout");

  private final Declarations declarations;

  Layouts(Declarations declarations) {
    this.declarations = declarations;
  }

  static Class<?> foreign(String simpleName) {
    return Members.type("java.lang.foreign." + simpleName, null);
  }

  static MethodType methodType(Object descriptor) {
    return (MethodType) Members.call(DESCRIPTOR, "toMethodType", descriptor);
  }

  /** Whether a descriptor has no bare sequence, which the linker refuses. */
  static boolean isLinkable(Object descriptor) {
    return !SEQUENCE.isInstance(optional(DESCRIPTOR, "returnLayout", descriptor))
        && ((List<?>) Members.call(DESCRIPTOR, "argumentLayouts", descriptor))
            .stream().noneMatch(SEQUENCE::isInstance);
  }

  NativeType result(Object descriptor) {
    Object layout = optional(DESCRIPTOR, "returnLayout", descriptor);
    return layout == null ? NativeType.VOID : type(layout, 0);
  }

  List<NativeType> parameters(Object descriptor) {
    List<NativeType> types = new ArrayList<>();
    for (Object layout : (List<?>) Members.call(DESCRIPTOR, "argumentLayouts", descriptor)) {
      types.add(type(layout, 0));
    }
    return List.copyOf(types);
  }

  static List<?> members(Object group) {
    return (List<?>) Members.call(GROUP, "memberLayouts", group);
  }

  /** The stack to blame for a descriptor. */
  int declared(Object descriptor) {
    return declarations.ofDescriptor(descriptor);
  }

  static boolean isStruct(Object layout) {
    return GROUP.isInstance(layout);
  }

  StructLayout struct(Object group) {
    return struct(group, 0);
  }

  private NativeType type(Object layout, int depth) {
    int size = (int) size(layout);
    if (isStruct(layout)) {
      return new NativeType(Kind.STRUCT, size, name(layout), nested(layout, depth));
    }
    if (ADDRESS.isInstance(layout)) {
      Object target = optional(ADDRESS, "targetLayout", layout);
      return new NativeType(Kind.POINTER, size, "ADDRESS", nested(target, depth));
    }
    Class<?> carrier = (Class<?>) Members.call(VALUE, "carrier", layout);
    Kind kind = carrier == float.class || carrier == double.class ? Kind.FLOAT : Kind.INTEGER;
    return new NativeType(kind, size, "JAVA_" + carrier.getName().toUpperCase(Locale.ROOT), null);
  }

  private @Nullable StructLayout nested(@Nullable Object layout, int depth) {
    return layout != null && isStruct(layout) && depth < MOST_NESTING
        ? struct(layout, depth + 1)
        : null;
  }

  private StructLayout struct(Object group, int depth) {
    boolean union = UNION.isInstance(group);
    List<StructLayout.Field> fields = new ArrayList<>();
    long offset = 0;
    for (Object member : members(group)) {
      Object element = member;
      long length = 0;
      while (SEQUENCE.isInstance(element)) {
        length = Math.max(length, 1) * (Long) Members.call(SEQUENCE, "elementCount", element);
        element = Members.call(SEQUENCE, "elementLayout", element);
      }
      if (!PADDING.isInstance(element)) {
        NativeType type = type(element, depth);
        fields.add(new StructLayout.Field(name(member), offset, size(member), type, length));
      }
      offset += union ? 0 : size(member);
    }
    return new StructLayout(
        name(group), size(group), union, List.copyOf(fields), declarations.ofLayout(group));
  }

  private static long size(Object layout) {
    return (Long) Members.call(LAYOUT, "byteSize", layout);
  }

  private static String name(Object layout) {
    return optional(LAYOUT, "name", layout) instanceof String name ? name : "";
  }

  private static @Nullable Object optional(Class<?> owner, String method, Object target) {
    return ((Optional<?>) Members.call(owner, method, target)).orElse(null);
  }
}
