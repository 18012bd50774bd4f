package dev.inquest.reference.binding;

import com.sun.jna.Pointer;
import java.util.Arrays;

/** The runtime through JNA. */
record JnaRuntime(RefLibrary mapped) implements RefRuntime {
  @Override
  public int ref_init() {
    return mapped.ref_init();
  }

  @Override
  public long ref_error_create(String kind, String message) {
    return Pointer.nativeValue(mapped.ref_error_create(kind, message));
  }

  @Override
  public void ref_error_retain(long error) {
    mapped.ref_error_retain(new Pointer(error));
  }

  @Override
  public void ref_error_release(long error) {
    mapped.ref_error_release(new Pointer(error));
  }

  @Override
  public String ref_error_message(long error) {
    return mapped.ref_error_message(new Pointer(error));
  }

  @Override
  public long ref_error_cause(long error) {
    return Pointer.nativeValue(mapped.ref_error_cause(new Pointer(error)));
  }

  @Override
  public void ref_error_raise(long error) {
    mapped.ref_error_raise(new Pointer(error));
  }

  @Override
  public long ref_error_take() {
    return Pointer.nativeValue(mapped.ref_error_take());
  }

  @Override
  public int ref_tree_create(int nodes) {
    return mapped.ref_tree_create(nodes);
  }

  @Override
  public int ref_tree_first_node(int tree) {
    return mapped.ref_tree_first_node(tree);
  }

  @Override
  public void ref_tree_destroy(int tree) {
    mapped.ref_tree_destroy(tree);
  }

  @Override
  public void ref_nodes_activate(int first, int count) {
    mapped.ref_nodes_activate(first, count);
  }

  @Override
  public void ref_trees_reset() {
    mapped.ref_trees_reset();
  }

  @Override
  public long ref_launch_count() {
    return mapped.ref_launch_count();
  }

  @Override
  public void ref_synchronize() {
    mapped.ref_synchronize();
  }

  @Override
  public void ref_compile_types() {
    mapped.ref_compile_types();
  }

  @Override
  public int ref_simplify_loop(int statements) {
    return mapped.ref_simplify_loop(statements);
  }

  @Override
  public long ref_buffer_create(int count) {
    return Pointer.nativeValue(mapped.ref_buffer_create(count));
  }

  @Override
  public void ref_buffer_destroy(long buffer, int count) {
    mapped.ref_buffer_destroy(new Pointer(buffer), count);
  }

  @Override
  public float ref_buffer_get(long buffer, int index) {
    return mapped.ref_buffer_get(new Pointer(buffer), index);
  }

  @Override
  public void ref_buffer_set(long buffer, int index, float value) {
    mapped.ref_buffer_set(new Pointer(buffer), index, value);
  }

  @Override
  public long ref_kernel_find(String library, String name) {
    return Pointer.nativeValue(mapped.ref_kernel_find(library, name));
  }

  @Override
  public void ref_kernel_run(long kernel, long[] buffers, int count) {
    mapped.ref_kernel_run(new Pointer(kernel), pointers(buffers), count);
  }

  @Override
  public void ref_kernel_run_binary(long kernel, int count, long a, long b, long out) {
    mapped.ref_kernel_run_binary(
        new Pointer(kernel), count, new Pointer(a), new Pointer(b), new Pointer(out));
  }

  @Override
  public void ref_kernel_run_scalar(long kernel, int count, float scalar, long in, long out) {
    mapped.ref_kernel_run_scalar(
        new Pointer(kernel), count, scalar, new Pointer(in), new Pointer(out));
  }

  // JNA cannot pass an empty array.
  private static Pointer[] pointers(long[] addresses) {
    return Arrays.stream(Arrays.copyOf(addresses, addresses.length + 1))
        .mapToObj(Pointer::new)
        .toArray(Pointer[]::new);
  }
}
