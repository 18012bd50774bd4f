package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.hook.Members;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.bindings.NativeType.Kind;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Says what native type JNA makes of a Java type, under one library's type mapper. */
final class JnaTypes {
  private final JnaCopy jna;
  private final @Nullable Object mapper;

  JnaTypes(JnaCopy jna, @Nullable Object mapper) {
    this.jna = jna;
    this.mapper = mapper;
  }

  NativeType parameter(Class<?> declared) {
    return describe(declared, mapped(declared, "getToNativeConverter"), false);
  }

  NativeType result(Class<?> declared) {
    return describe(declared, mapped(declared, "getFromNativeConverter"), false);
  }

  /** Inside a struct, a {@code Structure} is embedded unless it asks to be a pointer. */
  NativeType member(Class<?> declared) {
    return describe(declared, mapped(declared, "getToNativeConverter"), true);
  }

  /** The {@code Structure} class that a value of this type is or points to. */
  @Nullable Class<?> structure(Class<?> type) {
    Class<?> element = type.isArray() ? type.getComponentType() : type;
    boolean arrayOfPointers = type.isArray() && jna.is("Structure$ByReference", element);
    return jna.structure.isAssignableFrom(element) && !arrayOfPointers ? element : null;
  }

  private NativeType describe(Class<?> declared, Class<?> mapped, boolean member) {
    String name = declared.getTypeName();
    Class<?> type = MethodType.methodType(mapped).unwrap().returnType();
    if (type == void.class) {
      return NativeType.VOID;
    }
    if (type.isPrimitive()) {
      Kind kind = type == float.class || type == double.class ? Kind.FLOAT : Kind.INTEGER;
      return new NativeType(kind, size(type), name, null);
    }
    Class<?> structure = structure(type);
    var layout = structure == null ? null : jna.layouts.of(structure);
    boolean byValue =
        structure == type
            && (member
                ? !jna.is("Structure$ByReference", type)
                : jna.is("Structure$ByValue", type));
    return byValue
        ? new NativeType(Kind.STRUCT, layout == null ? 0 : (int) layout.size(), name, layout)
        : new NativeType(Kind.POINTER, jna.pointerSize(), name, layout);
  }

  private int size(Class<?> primitive) {
    return switch (primitive.getName()) {
      case "byte" -> 1;
      case "short" -> 2;
      case "char" -> jna.wideCharSize();
      case "long", "double" -> 8;
      default -> 4;
    };
  }

  private Class<?> mapped(Class<?> type, String lookup) {
    Object converter = null;
    if (jna.is("PointerType", type)) {
      return jna.pointer;
    } else if (jna.is("NativeMapped", type)) {
      Method instance =
          Members.method(jna.type("NativeMappedConverter"), "getInstance", Class.class);
      converter = isAbstract(type) ? null : Members.invoke(instance, null, type);
    } else if (mapper != null) {
      converter =
          Members.invoke(Members.method(jna.type("TypeMapper"), lookup, Class.class), mapper, type);
    }
    if (converter == null) {
      return type;
    }
    Class<?> face = jna.type(lookup.substring("get".length()));
    return (Class<?>) Members.call(face, "nativeType", converter);
  }

  /** JNA learns a mapped type's native type from an instance, which such a class cannot give. */
  private static boolean isAbstract(Class<?> type) {
    return !type.isEnum() && Modifier.isAbstract(type.getModifiers());
  }
}
