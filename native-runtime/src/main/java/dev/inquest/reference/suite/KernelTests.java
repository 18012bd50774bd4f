package dev.inquest.reference.suite;

import dev.inquest.reference.binding.Buffer;
import dev.inquest.reference.binding.Libraries;
import dev.inquest.reference.binding.RefRuntime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The kernels' 103 tests. On x86-64 and arm64 Linux a variadic dispatcher fails the 42 that pass a
 * float. The 4 tests of the dot product fail with any dispatcher.
 */
final class KernelTests {
  private static final int COUNT = 8;

  /** A test, which throws an {@link AssertionError} on a wrong result. */
  record Test(String name, Consumer<RefRuntime> body) {}

  private KernelTests() {}

  static List<Test> all() {
    List<Test> tests = new ArrayList<>();
    for (int arity = 0; arity <= 128; arity += arity < 32 ? 1 : 6) {
      int count = arity;
      tests.add(new Test("touch_" + count, runtime -> touch(runtime, count)));
    }
    for (int size = 1; size <= 8; size++) {
      int count = size;
      tests.add(new Test("add_" + count, runtime -> add(runtime, count)));
    }
    for (int size = 1; size <= 40; size++) {
      int count = size;
      tests.add(new Test("scale_" + count, runtime -> scale(runtime, count)));
    }
    tests.add(new Test("resample_up", runtime -> resample(runtime, 0.5f)));
    tests.add(new Test("resample_down", runtime -> resample(runtime, 2)));
    for (int size = 1; size <= 3; size++) {
      int count = size;
      tests.add(new Test("dot_" + count, runtime -> dot(runtime, count, false)));
    }
    tests.add(new Test("dot_with_itself", runtime -> dot(runtime, COUNT, true)));
    return tests;
  }

  private static void touch(RefRuntime runtime, int arity) {
    try (Buffer sum = Buffer.filled(runtime, 1, 0)) {
      long[] buffers = new long[arity];
      Arrays.fill(buffers, sum.address());
      runtime.ref_kernel_run(Libraries.kernel(runtime, "touch_" + arity), buffers, arity);
      expect(sum, arity * (arity + 1) / 2f);
    }
  }

  private static void add(RefRuntime runtime, int count) {
    try (Buffer a = Buffer.filled(runtime, count, 1);
        Buffer b = Buffer.filled(runtime, count, 2);
        Buffer out = Buffer.filled(runtime, count, 0)) {
      long kernel = Libraries.kernel(runtime, "add_vectors");
      runtime.ref_kernel_run_binary(kernel, count, a.address(), b.address(), out.address());
      expect(out, 3);
    }
  }

  private static void scale(RefRuntime runtime, int count) {
    try (Buffer in = Buffer.filled(runtime, count, 2);
        Buffer out = Buffer.filled(runtime, count, 0)) {
      long kernel = Libraries.kernel(runtime, "scale");
      runtime.ref_kernel_run_scalar(kernel, count, 1.5f, in.address(), out.address());
      expect(out, 3);
    }
  }

  private static void resample(RefRuntime runtime, float step) {
    try (Buffer in = Buffer.filled(runtime, COUNT, 2);
        Buffer out = Buffer.filled(runtime, (int) (COUNT / step), 0)) {
      long kernel = Libraries.kernel(runtime, "resample");
      runtime.ref_kernel_run_scalar(kernel, COUNT, step, in.address(), out.address());
      expect(out, 2);
    }
  }

  /** A null second vector asks for the first one's product with itself. */
  private static void dot(RefRuntime runtime, int count, boolean withItself) {
    try (Buffer a = Buffer.filled(runtime, count, 2);
        Buffer out = Buffer.filled(runtime, 1, 0)) {
      long kernel = Libraries.kernel(runtime, "dot_product");
      long b = withItself ? 0 : a.address();
      runtime.ref_kernel_run_binary(kernel, count, a.address(), b, out.address());
      expect(out, 4 * count);
    }
  }

  private static void expect(Buffer buffer, float expected) {
    for (float value : buffer.read()) {
      if (value != expected) {
        throw new AssertionError("expected " + expected + " but was " + value);
      }
    }
  }
}
