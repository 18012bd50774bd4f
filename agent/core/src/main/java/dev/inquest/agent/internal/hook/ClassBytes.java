package dev.inquest.agent.internal.hook;

import dev.inquest.agent.internal.patch.ClassFile;
import java.nio.charset.StandardCharsets;

/** A quick look at a class file, before the cost of parsing it. */
public final class ClassBytes {
  private ClassBytes() {}

  /** Whether an ASCII name or string is among the class's constants, or part of one. */
  public static boolean mentions(ClassFile type, String text) {
    return new String(type.bytes(), StandardCharsets.ISO_8859_1).contains(text);
  }
}
