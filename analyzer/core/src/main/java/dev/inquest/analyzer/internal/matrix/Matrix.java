package dev.inquest.analyzer.internal.matrix;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs every cell of a grid, and repeats those on which a conclusion would rest. */
public final class Matrix {
  /** Runs the command once. Attempts are counted from 1. */
  public interface Runner {
    Attempt run(int cell, int attempt) throws InterruptedException;
  }

  private Matrix() {}

  /**
   * One run of a flaky cell may go either way, so each cell that fails, and each that passes next
   * to one, runs {@code repeat} times. A cell that then fails moves the boundary, and so on.
   */
  public static MatrixView run(Grid grid, int repeat, Runner runner) throws InterruptedException {
    List<Cell> cells = new ArrayList<>();
    for (int number = 0; number < grid.size(); number++) {
      cells.add(new Cell(number, List.of(runner.run(number, 1))));
    }
    for (Optional<Cell> next = unsettled(grid, cells, repeat);
        next.isPresent();
        next = unsettled(grid, cells, repeat)) {
      int number = next.get().number();
      List<Attempt> attempts = new ArrayList<>(next.get().attempts());
      while (attempts.size() < repeat) {
        attempts.add(runner.run(number, attempts.size() + 1));
      }
      cells.set(number, new Cell(number, List.copyOf(attempts)));
    }
    return new MatrixView(grid, List.copyOf(cells));
  }

  private static Optional<Cell> unsettled(Grid grid, List<Cell> cells, int repeat) {
    return Stream.concat(
            cells.stream().filter(Cell::isBroken),
            Boundary.in(grid, cells).stream().map(Boundary::passing))
        .filter(cell -> cell.attempts().size() < repeat)
        .findFirst();
  }
}
