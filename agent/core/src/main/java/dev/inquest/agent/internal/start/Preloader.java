package dev.inquest.agent.internal.start;

import java.util.List;

/**
 * Loads and verifies ASM on a second processor while start-up creates the recording. Its classes
 * are the agent's largest, and the first patch would otherwise wait for them.
 */
final class Preloader extends Thread {
  private static final String ASM = "net.bytebuddy.jar.asm.";
  private static final List<String> CLASSES =
      List.of(
          "ClassReader",
          "ClassWriter",
          "SymbolTable",
          "MethodWriter",
          "Type",
          "Label",
          "ByteVector",
          "Attribute",
          "AnnotationWriter",
          "FieldWriter");

  private Preloader() {
    super(Thread.currentThread().getThreadGroup().getParent(), null, "inquest-preload", 0, false);
    setDaemon(true);
  }

  static void begin() {
    if (Runtime.getRuntime().availableProcessors() > 1) {
      new Preloader().start();
    }
  }

  @Override
  public void run() {
    try {
      for (String name : CLASSES) {
        Class.forName(ASM + name);
      }
    } catch (ClassNotFoundException | LinkageError e) {
      // Whatever needs the class reports the failure.
    }
  }
}
