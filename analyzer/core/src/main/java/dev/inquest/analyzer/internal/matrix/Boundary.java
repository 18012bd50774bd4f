package dev.inquest.analyzer.internal.matrix;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Two cells that differ along one axis, with none that ran between them: one of them is broken. */
record Boundary(Axis axis, Cell before, Cell after) {
  static List<Boundary> in(Grid grid, List<Cell> cells) {
    List<Boundary> found = new ArrayList<>();
    for (Axis axis : grid.axes()) {
      for (List<Integer> line : grid.lines(axis)) {
        List<Cell> ran =
            line.stream().map(cells::get).filter(c -> c.result() != Cell.Result.NOT_RUN).toList();
        for (int i = 1; i < ran.size(); i++) {
          if (ran.get(i - 1).isBroken() != ran.get(i).isBroken()) {
            found.add(new Boundary(axis, ran.get(i - 1), ran.get(i)));
          }
        }
      }
    }
    // What broke it comes before what mends it.
    found.sort(Comparator.comparing(boundary -> !boundary.breaks()));
    return found;
  }

  boolean breaks() {
    return after.isBroken();
  }

  Cell passing() {
    return breaks() ? before : after;
  }
}
