package dev.inquest.reference.binding;

/** Floats in device memory. */
public record Buffer(RefRuntime runtime, long address, int count) implements AutoCloseable {
  public static Buffer filled(RefRuntime runtime, int count, float value) {
    Buffer buffer = new Buffer(runtime, runtime.ref_buffer_create(count), count);
    for (int i = 0; i < count; i++) {
      runtime.ref_buffer_set(buffer.address, i, value);
    }
    return buffer;
  }

  public float[] read() {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = runtime.ref_buffer_get(address, i);
    }
    return values;
  }

  @Override
  public void close() {
    runtime.ref_buffer_destroy(address, count);
  }
}
