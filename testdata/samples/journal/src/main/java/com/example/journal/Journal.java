package com.example.journal;

import java.nio.file.Path;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** Reads a journal through the C library. */
public final class Journal {
  private static final C LIBC = Native.load("c", C.class);

  /** The C functions that are used. */
  public interface C extends Library {
    Pointer fopen(String path, String mode);

    Pointer fgets(byte[] line, int size, Pointer file);

    int fclose(Pointer file);

    /** A mistake: this returns a pointer. */
    int tmpfile();
  }

  private Journal() {}

  /** A mistake: a missing file gives null, which nobody checks. */
  public static Pointer locate(Path file) {
    return LIBC.fopen(file.toString(), "r");
  }

  public static int countAndClose(Pointer file) {
    int lines = 0;
    while (LIBC.fgets(new byte[128], 128, file) != null) {
      lines++;
    }
    LIBC.fclose(file);
    return lines;
  }
}
