package dev.inquest.agent.internal.ffm;

import dev.inquest.agent.internal.hook.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Reads {@code MemorySegment}s through constant handles, which the JIT inlines. */
final class Segments {
  static final Class<?> TYPE = Layouts.foreign("MemorySegment");

  private static final int LONGEST_FORMAT = 4096;

  private static final MethodHandle ADDRESS = accessor("address", long.class);
  private static final MethodHandle SIZE = accessor("byteSize", long.class);
  private static final MethodHandle IS_NATIVE = accessor("isNative", boolean.class);
  private static final Method SLICE = Members.method(TYPE, "asSlice", long.class, long.class);
  private static final Method STRING = Members.method(TYPE, "getString", long.class);

  private Segments() {}

  /** The address; 0 for null, and 1 for a segment on the Java heap, whose address may change. */
  static long address(@Nullable Object segment) {
    try {
      if (segment == null) {
        return 0;
      }
      return (boolean) IS_NATIVE.invokeExact(segment) ? (long) ADDRESS.invokeExact(segment) : 1;
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** The size, or -1 where the program does not know it: FFM then says zero, or the maximum. */
  static long size(@Nullable Object segment) {
    try {
      long size = segment == null ? 0 : (long) SIZE.invokeExact(segment);
      return size == 0 || size == Long.MAX_VALUE ? -1 : size;
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** The C string that a segment of known size holds, if it holds one and may be read here. */
  static @Nullable String text(@Nullable Object segment) {
    long size = size(segment);
    if (size < 0 || address(segment) == 0) {
      return null;
    }
    try {
      return (String) STRING.invoke(SLICE.invoke(segment, 0L, Math.min(size, LONGEST_FORMAT)), 0L);
    } catch (ReflectiveOperationException unterminatedOrClosed) {
      return null;
    }
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return new IllegalStateException(failure);
  }

  private static MethodHandle accessor(String name, Class<?> result) {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(TYPE, name, MethodType.methodType(result))
          .asType(MethodType.methodType(result, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
