package dev.inquest.reference.program;

import java.util.function.Consumer;

/** Runs the scenarios that a program's arguments name, in order. */
final class Scenarios {
  private Scenarios() {}

  /** A scenario that guard mode stops is reported, and the next one runs. */
  static void run(String[] names, Consumer<String> program) {
    for (String name : names) {
      try {
        program.accept(name);
      } catch (IllegalStateException refused) {
        System.out.print("caught: ");
        refused.printStackTrace(System.out);
      }
    }
  }

  static IllegalArgumentException unknown(String name) {
    return new IllegalArgumentException("no scenario is named " + name);
  }
}
