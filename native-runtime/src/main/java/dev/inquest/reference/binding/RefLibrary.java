package dev.inquest.reference.binding;

import com.sun.jna.Library;
import com.sun.jna.Pointer;

/** The JNA mapping of ref.h. */
public interface RefLibrary extends Library {
  int ref_init();

  Pointer ref_error_create(String kind, String message);

  void ref_error_retain(Pointer error);

  void ref_error_release(Pointer error);

  String ref_error_message(Pointer error);

  Pointer ref_error_cause(Pointer error);

  void ref_error_raise(Pointer error);

  Pointer ref_error_take();

  int ref_tree_create(int nodes);

  int ref_tree_first_node(int tree);

  void ref_tree_destroy(int tree);

  void ref_nodes_activate(int first, int count);

  void ref_trees_reset();

  long ref_launch_count();

  void ref_synchronize();

  void ref_compile_types();

  int ref_simplify_loop(int statements);

  Pointer ref_buffer_create(int count);

  void ref_buffer_destroy(Pointer buffer, int count);

  float ref_buffer_get(Pointer buffer, int index);

  void ref_buffer_set(Pointer buffer, int index, float value);

  Pointer ref_kernel_find(String library, String name);

  void ref_kernel_run(Pointer kernel, Pointer[] buffers, int count);

  void ref_kernel_run_binary(Pointer kernel, int count, Pointer a, Pointer b, Pointer out);

  void ref_kernel_run_scalar(Pointer kernel, int count, float scalar, Pointer in, Pointer out);
}
