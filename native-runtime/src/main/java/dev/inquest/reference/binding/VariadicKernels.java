package dev.inquest.reference.binding;

import com.sun.jna.Library;

/** The mistaken JNA mapping of the kernels: Java's dots make each call variadic. */
public interface VariadicKernels extends Library {
  void add_vectors(int count, Object... arguments);

  void resample(int count, Object... arguments);
}
