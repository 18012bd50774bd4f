package dev.inquest.reference.binding;

/** The runtime, through either binding. Methods have their C names; ref.h documents them. */
public interface RefRuntime {
  int ref_init();

  long ref_error_create(String kind, String message);

  void ref_error_retain(long error);

  void ref_error_release(long error);

  String ref_error_message(long error);

  long ref_error_cause(long error);

  void ref_error_raise(long error);

  long ref_error_take();

  int ref_tree_create(int nodes);

  int ref_tree_first_node(int tree);

  void ref_tree_destroy(int tree);

  void ref_nodes_activate(int first, int count);

  void ref_trees_reset();

  long ref_launch_count();

  void ref_synchronize();

  void ref_compile_types();

  int ref_simplify_loop(int statements);

  long ref_buffer_create(int count);

  void ref_buffer_destroy(long buffer, int count);

  float ref_buffer_get(long buffer, int index);

  void ref_buffer_set(long buffer, int index, float value);

  long ref_kernel_find(String library, String name);

  void ref_kernel_run(long kernel, long[] buffers, int count);

  void ref_kernel_run_binary(long kernel, int count, long a, long b, long out);

  void ref_kernel_run_scalar(long kernel, int count, float scalar, long in, long out);
}
