package dev.inquest.analyzer.internal.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.render.Format;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixTest {
  private final List<Integer> runs = new ArrayList<>();

  @Test
  void repeatsOnlyWhatFailsAndWhatPassesBesideIt() throws Exception {
    String text = run(List.of("v=1,2,3,4"), "ppp", "ppp", "ppp", "fff");

    assertThat(runs).containsExactly(0, 1, 2, 3, 3, 3, 2, 2);
    assertThat(text).contains("It breaks between v 3 and 4.");
  }

  @Test
  void aCellThatPassedByLuckMovesTheBoundary() throws Exception {
    String text = run(List.of("v=1,2,3,4"), "ppp", "ppf", "pfp", "fff");

    assertThat(text).contains("It breaks between v 1 and 2.", "flaky: SIGSEGV in 1 of 3");
  }

  @Test
  void aBoundaryReachesOverCellsThatDidNotRun() throws Exception {
    assertThat(run(List.of("jdk=/opt/11/,/opt/17/,/opt/25/"), "fff", "s", "ppp"))
        .contains("It is mended between jdk 11 and 25.", "not run");
  }

  @Test
  void otherAxesAreNamedOnlyIfTheyMatter() throws Exception {
    assertThat(run(List.of("a=x,y", "b=1,2"), "ppp", "fff", "ppp", "fff"))
        .contains("It breaks between b 1 and 2.");
    assertThat(run(List.of("a=x,y", "b=1,2"), "ppp", "fff", "ppp", "ppp"))
        .contains("It breaks between b 1 and 2, with a x.");
  }

  @Test
  void aValueIsPutInAsItIs() {
    Grid grid = new Grid(List.of(Axis.parse("a={b} $1 \\,,;"), Axis.parse("b=2")));

    assertThat(grid.fill("{a}|{b}|{c}", 0)).isEqualTo("{b} $1 \\,;|2|{c}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "=1", "a=", "a=1,", "a=1,1", "a b=1"})
  void aBadAxisIsNamed(String axis) {
    assertThatThrownBy(() -> Axis.parse(axis))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(axis);
  }

  @Test
  void tooManyCellsAndUnusedAxesAreRefused() {
    List<Axis> axes = IntStream.range(0, 40).mapToObj(i -> Axis.parse("a" + i + "=1,2,3")).toList();

    assertThatThrownBy(() -> new Grid(axes)).hasMessageContaining("more than 1000");
    assertThatThrownBy(() -> new Grid(axes.subList(0, 2)).requireUseIn(List.of("{a0}")))
        .hasMessageContaining("{a1}");
  }

  /** A cell's script has a letter for each run: it passes, fails or skips itself. */
  private String run(List<String> axes, String... scripts) throws InterruptedException {
    MatrixView view =
        Matrix.run(
            new Grid(axes.stream().map(Axis::parse).toList()),
            3,
            (cell, attempt) -> {
              runs.add(cell);
              int outcome = "pfs".indexOf(scripts[cell].charAt(attempt - 1));
              return new Attempt(Attempt.Outcome.values()[outcome], "SIGSEGV", 0, null, "");
            });
    StringWriter text = new StringWriter();
    Format.TEXT.write(view, new Format.Style(false, true), new PrintWriter(text));
    return text.toString();
  }
}
