package dev.inquest.reference.program;

import dev.inquest.reference.binding.Libraries;
import dev.inquest.reference.binding.RefRuntime;

/** Incident 2: a host builds trees, each destroyed before the next, until the ids run out. */
public final class Trees {
  private static final int TREES = 60;
  private static final int NODES = 53;
  private static final int FOREST = 520;

  private final RefRuntime runtime = Libraries.runtime();

  private Trees() {}

  public static void main(String[] args) {
    Scenarios.run(args, new Trees()::run);
  }

  private void run(String scenario) {
    switch (scenario) {
      case "sparse" -> buildTrees(TREES, true);
      case "dense" -> buildTrees(TREES, false);
      case "few" -> buildTrees(TREES / 3, true);
      case "forest" -> growForest();
      case "reset" -> runtime.ref_trees_reset();
      case "launches" -> System.out.println("launches: " + runtime.ref_launch_count());
      case "synchronize" -> runtime.ref_synchronize();
      case "compile" -> runtime.ref_compile_types();
      case "simplify" -> runtime.ref_simplify_loop(0);
      case "read-null" -> runtime.ref_buffer_get(0, 1);
      default -> throw Scenarios.unknown(scenario);
    }
  }

  private void buildTrees(int count, boolean sparse) {
    for (int i = 0; i < count; i++) {
      int tree = runtime.ref_tree_create(NODES);
      if (tree < 0) {
        reportFailure();
        return;
      }
      if (sparse) {
        runtime.ref_nodes_activate(runtime.ref_tree_first_node(tree), NODES);
      }
      runtime.ref_tree_destroy(tree);
    }
  }

  /** Tree ids are recycled, so they run out only when this many trees are alive at once. */
  private void growForest() {
    for (int i = 0; i < FOREST; i++) {
      if (runtime.ref_tree_create(1) < 0) {
        reportFailure();
        return;
      }
    }
  }

  private void reportFailure() {
    long error = runtime.ref_error_take();
    System.out.println("failed: " + runtime.ref_error_message(error));
    runtime.ref_error_release(error);
  }
}
