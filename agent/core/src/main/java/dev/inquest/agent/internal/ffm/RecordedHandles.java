package dev.inquest.agent.internal.ffm;

import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.bindings.NativeType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a method handle in one of the same type that reports to a {@link NativeCall}. The wrapper
 * is made of combinators alone, so it boxes nothing and is inlined with the handle.
 */
final class RecordedHandles {
  static final MethodHandle BEGIN = find(NativeCall.class, "begin", NativeCall.class, int.class);

  private static final MethodHandle NUMBER = step("number", long.class);
  private static final MethodHandle SEGMENT = step("segment", Object.class);
  private static final MethodHandle STRUCT = step("struct", Object.class);
  private static final MethodHandle ENTER = step("enter");
  private static final MethodHandle RETURNED = step("returned", Throwable.class, long.class);
  private static final MethodHandle RETURNED_SEGMENT =
      step("returnedSegment", Throwable.class, Object.class);

  private RecordedHandles() {}

  /**
   * Wraps a handle.
   *
   * @param begin gives the call; it takes none of the handle's parameters, or all of them
   * @param parameters the function's own, which the linker's may precede
   */
  static MethodHandle wrap(MethodHandle target, MethodHandle begin, List<NativeType> parameters) {
    int hidden = target.type().parameterCount() - parameters.size();
    MethodHandle handle = MethodHandles.dropArguments(target, 0, NativeCall.class);
    handle = MethodHandles.tryFinally(handle, leave(target.type().returnType()));
    handle = MethodHandles.foldArguments(handle, ENTER);
    MethodType reporting = handle.type().changeReturnType(void.class);
    for (int i = target.type().parameterCount() - 1; i >= hidden; i--) {
      boolean byValue = parameters.get(i - hidden).kind() == NativeType.Kind.STRUCT;
      MethodHandle report =
          taking(NUMBER, byValue ? STRUCT : SEGMENT, 1, target.type().parameterType(i));
      handle =
          MethodHandles.foldArguments(
              handle, MethodHandles.permuteArguments(report, reporting, 0, i + 1));
    }
    return MethodHandles.foldArguments(handle, begin);
  }

  /** The cleanup of a {@code tryFinally}: {@code (Throwable, result, NativeCall)result}. */
  private static MethodHandle leave(Class<?> result) {
    if (result == void.class) {
      MethodType type = MethodType.methodType(void.class, Throwable.class, NativeCall.class);
      return MethodHandles.permuteArguments(
          MethodHandles.insertArguments(RETURNED, 2, 0L), type, 1, 0);
    }
    MethodType type = MethodType.methodType(result, Throwable.class, result, NativeCall.class);
    MethodHandle report =
        MethodHandles.permuteArguments(
            taking(RETURNED, RETURNED_SEGMENT, 2, result),
            type.changeReturnType(void.class),
            2,
            0,
            1);
    return MethodHandles.foldArguments(
        MethodHandles.permuteArguments(MethodHandles.identity(result), type, 1), report);
  }

  /** Adapts one of two steps to take a value of the given type at a position. */
  private static MethodHandle taking(
      MethodHandle ofNumber, MethodHandle ofSegment, int at, Class<?> type) {
    MethodHandle step = type.isPrimitive() ? ofNumber : ofSegment;
    if (type == double.class) {
      return MethodHandles.filterArguments(
          step, at, find(Double.class, "doubleToRawLongBits", long.class, type));
    }
    if (type == float.class) {
      MethodHandle bits = find(Float.class, "floatToRawIntBits", int.class, type);
      return MethodHandles.filterArguments(
          step, at, bits.asType(MethodType.methodType(long.class, type)));
    }
    return MethodHandles.explicitCastArguments(step, step.type().changeParameterType(at, type));
  }

  static void number(NativeCall call, long bits) {
    call.argument(bits);
  }

  /** The two words of a pointer, written here so that the segment does not escape. */
  static void segment(NativeCall call, @Nullable Object segment) {
    call.argument(Segments.address(segment));
    call.argument(Segments.size(segment) + 1);
  }

  static void struct(NativeCall call, @Nullable Object segment) {
    call.reference(segment);
  }

  static void enter(NativeCall call) {
    call.enter(null);
  }

  static void returned(NativeCall call, @Nullable Throwable thrown, long bits) {
    if (thrown == null) {
      call.returned(bits);
    } else {
      call.threw(thrown);
    }
  }

  static void returnedSegment(
      NativeCall call, @Nullable Throwable thrown, @Nullable Object segment) {
    if (thrown == null) {
      call.returned(Segments.address(segment));
    } else {
      call.threw(thrown);
    }
  }

  private static MethodHandle step(String name, Class<?>... rest) {
    MethodType type = MethodType.methodType(void.class, NativeCall.class, rest);
    return find(RecordedHandles.class, name, void.class, type.parameterArray());
  }

  static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    try {
      return MethodHandles.lookup()
          .findStatic(owner, name, MethodType.methodType(result, parameters));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
