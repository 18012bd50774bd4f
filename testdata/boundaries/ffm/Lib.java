import static java.lang.foreign.FunctionDescriptor.of;
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;

public class Lib {
  static {
    System.loadLibrary("native");
  }

  static final StructLayout SAMPLE =
      MemoryLayout.structLayout(
          JAVA_BYTE.withName("tag"),
          MemoryLayout.paddingLayout(7),
          JAVA_DOUBLE.withName("weight"),
          MemoryLayout.sequenceLayout(3, JAVA_INT).withName("counts"),
          MemoryLayout.paddingLayout(4));
  static final MethodHandle MIX =
      bind("mix", of(JAVA_LONG, JAVA_BYTE, JAVA_SHORT, JAVA_INT, JAVA_LONG));
  static final MethodHandle SCALE = bind("scale", of(JAVA_DOUBLE, JAVA_FLOAT, JAVA_DOUBLE));
  static final MethodHandle MEASURE = bind("measure", of(JAVA_LONG, ADDRESS));
  static final MethodHandle TOTAL = bind("total", of(JAVA_INT, ADDRESS));
  static final MethodHandle APPLY = bind("apply", of(JAVA_INT, ADDRESS, JAVA_INT));
  static final MethodHandle FIND = bind("find", of(ADDRESS, JAVA_INT));
  static final MethodHandle PEEK = bind("peek", of(JAVA_INT, ADDRESS));

  static MethodHandle bind(String name, FunctionDescriptor type) {
    return Linker.nativeLinker()
        .downcallHandle(SymbolLookup.loaderLookup().findOrThrow(name), type);
  }

  static int invoke(int value) {
    try {
      return (int) mix((byte) 0, (short) 0, value, value);
    } catch (Throwable e) {
      return -1;
    }
  }

  static int apply(int value) throws Throwable {
    FunctionDescriptor type = of(JAVA_INT, JAVA_INT);
    MethodHandle target =
        MethodHandles.lookup().findStatic(Lib.class, "invoke", type.toMethodType());
    return (int)
        APPLY.invokeExact(Linker.nativeLinker().upcallStub(target, type, Arena.global()), value);
  }

  static int total(int first, int last) throws Throwable {
    MemorySegment sample = Arena.global().allocate(SAMPLE);
    sample.set(JAVA_INT, 16, first);
    sample.set(JAVA_INT, 24, last);
    return (int) TOTAL.invokeExact(sample);
  }

  static Object allocate(long size) {
    return Arena.global().allocate(size);
  }

  static long mix(byte a, short b, int c, long d) throws Throwable {
    return (long) MIX.invokeExact(a, b, c, d);
  }

  static double scale(float factor, double value) throws Throwable {
    return (double) SCALE.invokeExact(factor, value);
  }

  static long measure(String text) throws Throwable {
    return (long) MEASURE.invokeExact(Arena.global().allocateFrom(text));
  }

  static Object find(int key) throws Throwable {
    return (MemorySegment) FIND.invokeExact(key);
  }

  static int peek(Object block) throws Throwable {
    return (int) PEEK.invokeExact((MemorySegment) block);
  }
}
