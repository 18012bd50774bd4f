package dev.inquest.reference.binding;

import com.sun.jna.Library;
import com.sun.jna.Pointer;

/** The fixed JNA mapping of the kernels. */
public interface ExactKernels extends Library {
  void add_vectors(int count, Pointer a, Pointer b, Pointer out);

  void resample(int count, float step, Pointer in, Pointer out);
}
