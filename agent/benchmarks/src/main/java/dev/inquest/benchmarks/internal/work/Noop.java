package dev.inquest.benchmarks.internal.work;

/** A native method that returns its argument. */
public final class Noop {
  static {
    System.loadLibrary("noop");
  }

  private Noop() {}

  public static native long call(long value);
}
