package dev.inquest.recording.internal.bindings;

import org.jspecify.annotations.Nullable;

/**
 * A parameter, result or member as the binding hands it to native code, after any type mapping.
 *
 * @param size its width in bytes; for an array member, the width of one element
 * @param javaName how the binding spells it: a class name for JNA, a layout's name for FFM
 * @param struct the layout of a struct that is passed by value, or that a pointer is known to point
 *     to
 */
public record NativeType(Kind kind, int size, String javaName, @Nullable StructLayout struct) {
  public static final NativeType VOID = new NativeType(Kind.VOID, 0, "void", null);

  /** The classes of value that calling conventions tell apart. */
  public enum Kind {
    VOID,
    INTEGER,
    FLOAT,
    POINTER,
    STRUCT
  }

  public NativeType withStruct(StructLayout layout) {
    return new NativeType(kind, size, javaName, layout);
  }
}
