package dev.inquest.benchmarks.internal.work;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;

/** Calls strlen on a Java string through a JNA interface. */
public final class JnaStrlen implements Workload {
  /** The C library. */
  public interface Libc extends Library {
    long strlen(String text);
  }

  private final Libc libc = Native.load(Platform.C_LIBRARY_NAME, Libc.class);

  @Override
  public long run(int operation) {
    return libc.strlen("a string of no great length");
  }
}
