package dev.inquest.analyzer.internal.matrix;

import dev.inquest.analyzer.internal.evidence.BadInput;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Every combination of some axes' values. Cells are numbered with the last axis running fastest.
 */
public final class Grid {
  static final int MAX_CELLS = 1000;
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([\\w-]+)}");

  private final List<Axis> axes;
  private final int size;

  public Grid(List<Axis> axes) {
    this.axes = List.copyOf(axes);
    Set<String> names = new HashSet<>();
    long cells = 1;
    for (Axis axis : axes) {
      if (!names.add(axis.name())) {
        throw new BadInput("--axis " + axis.name() + " is given twice");
      }
      cells *= axis.values().size();
      if (cells > MAX_CELLS) {
        throw new BadInput("the axes have more than " + MAX_CELLS + " combinations");
      }
    }
    size = (int) cells;
  }

  List<Axis> axes() {
    return axes;
  }

  int size() {
    return size;
  }

  /** Refuses an axis that none of the templates mentions, since its cells would all be alike. */
  void requireUseIn(List<String> templates) {
    for (Axis axis : axes) {
      if (templates.stream().noneMatch(template -> template.contains(axis.placeholder()))) {
        throw new BadInput("neither the command nor --env has " + axis.placeholder());
      }
    }
  }

  /** Puts a cell's values in place of the axes' names, in one pass, so that a value stays as is. */
  String fill(String template, int cell) {
    Map<String, String> values = values(cell);
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
  }

  Map<String, String> values(int cell) {
    Map<String, String> values = new LinkedHashMap<>();
    axes.forEach(axis -> values.put(axis.name(), axis.values().get(index(cell, axis))));
    return values;
  }

  /** For example {@code client 0.1.3, runtime 0.1.8}. */
  static String describe(List<Axis> some, Function<Axis, Integer> index) {
    return some.stream()
        .map(axis -> axis.name() + " " + axis.label(index.apply(axis)))
        .collect(Collectors.joining(", "));
  }

  String describe(int cell) {
    return describe(axes, axis -> index(cell, axis));
  }

  int index(int cell, Axis axis) {
    return cell / stride(axis) % axis.values().size();
  }

  /** Each run of cells that differ only along an axis, in the order of its values. */
  List<List<Integer>> lines(Axis axis) {
    return IntStream.range(0, size)
        .filter(cell -> index(cell, axis) == 0)
        .mapToObj(
            start ->
                IntStream.range(0, axis.values().size())
                    .mapToObj(step -> start + step * stride(axis))
                    .toList())
        .toList();
  }

  private int stride(Axis axis) {
    return axes.subList(axes.indexOf(axis) + 1, axes.size()).stream()
        .mapToInt(later -> later.values().size())
        .reduce(1, Math::multiplyExact);
  }
}
