package dev.inquest.reference.binding;

/** The runtime through JNI. */
final class JniRuntime implements RefRuntime {
  @Override
  public native int ref_init();

  @Override
  public native long ref_error_create(String kind, String message);

  @Override
  public native void ref_error_retain(long error);

  @Override
  public native void ref_error_release(long error);

  @Override
  public native String ref_error_message(long error);

  @Override
  public native long ref_error_cause(long error);

  @Override
  public native void ref_error_raise(long error);

  @Override
  public native long ref_error_take();

  @Override
  public native int ref_tree_create(int nodes);

  @Override
  public native int ref_tree_first_node(int tree);

  @Override
  public native void ref_tree_destroy(int tree);

  @Override
  public native void ref_nodes_activate(int first, int count);

  @Override
  public native void ref_trees_reset();

  @Override
  public native long ref_launch_count();

  @Override
  public native void ref_synchronize();

  @Override
  public native void ref_compile_types();

  @Override
  public native int ref_simplify_loop(int statements);

  @Override
  public native long ref_buffer_create(int count);

  @Override
  public native void ref_buffer_destroy(long buffer, int count);

  @Override
  public native float ref_buffer_get(long buffer, int index);

  @Override
  public native void ref_buffer_set(long buffer, int index, float value);

  @Override
  public native long ref_kernel_find(String library, String name);

  @Override
  public native void ref_kernel_run(long kernel, long[] buffers, int count);

  @Override
  public native void ref_kernel_run_binary(long kernel, int count, long a, long b, long out);

  @Override
  public native void ref_kernel_run_scalar(long kernel, int count, float scalar, long in, long out);
}
