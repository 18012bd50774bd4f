package dev.inquest.reference.program;

import com.sun.jna.Pointer;
import dev.inquest.reference.binding.Buffer;
import dev.inquest.reference.binding.ExactKernels;
import dev.inquest.reference.binding.Libraries;
import dev.inquest.reference.binding.RefRuntime;
import dev.inquest.reference.binding.VariadicKernels;
import java.util.Arrays;

/** Incident 3: a host runs kernels through the runtime's dispatcher, or straight through JNA. */
public final class Kernels {
  private static final int COUNT = 8;
  private static final int MAX_ARGUMENTS = 128;
  private static final float STEP = 0.5f;

  private final RefRuntime runtime = Libraries.runtime();
  private final Buffer ones = Buffer.filled(runtime, COUNT, 1);
  private final Buffer twos = Buffer.filled(runtime, COUNT, 2);
  private final Buffer out = Buffer.filled(runtime, 2 * COUNT, 0);

  private Kernels() {}

  public static void main(String[] args) {
    Kernels program = new Kernels();
    Scenarios.run(args, program::run);
    System.out.println(Arrays.toString(program.out.read()));
    program.ones.close();
    program.twos.close();
    program.out.close();
  }

  private void run(String scenario) {
    switch (scenario) {
      case "add" ->
          runtime.ref_kernel_run_binary(
              kernel("add_vectors"), COUNT, ones.address(), twos.address(), out.address());
      case "resample" ->
          runtime.ref_kernel_run_scalar(
              kernel("resample"), COUNT, STEP, twos.address(), out.address());
      case "arities" -> runEveryArity();
      case "add-variadic" ->
          Libraries.map("kernels", VariadicKernels.class)
              .add_vectors(COUNT, pointer(ones), pointer(twos), pointer(out));
      case "resample-variadic" ->
          Libraries.map("kernels", VariadicKernels.class)
              .resample(COUNT, STEP, pointer(twos), pointer(out));
      case "add-exact" ->
          Libraries.map("kernels", ExactKernels.class)
              .add_vectors(COUNT, pointer(ones), pointer(twos), pointer(out));
      case "resample-exact" ->
          Libraries.map("kernels", ExactKernels.class)
              .resample(COUNT, STEP, pointer(twos), pointer(out));
      default -> throw Scenarios.unknown(scenario);
    }
  }

  private void runEveryArity() {
    for (int arity = 0; arity <= MAX_ARGUMENTS; arity++) {
      long[] buffers = new long[arity];
      Arrays.fill(buffers, out.address());
      runtime.ref_kernel_run(kernel("touch_" + arity), buffers, arity);
    }
  }

  private long kernel(String name) {
    return Libraries.kernel(runtime, name);
  }

  private static Pointer pointer(Buffer buffer) {
    return new Pointer(buffer.address());
  }
}
