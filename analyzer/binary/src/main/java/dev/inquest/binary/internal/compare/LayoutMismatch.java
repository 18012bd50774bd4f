package dev.inquest.binary.internal.compare;

import java.util.Comparator;
import java.util.List;

/**
 * A type with one name and two layouts.
 *
 * @param containers the types that differ because they contain it
 * @param meetings the most dangerous first
 */
public record LayoutMismatch(
    Side left, Side right, LayoutDiff diff, List<LayoutDiff> containers, List<Meeting> meetings) {

  /** Orders the mismatches that can hurt first. */
  public static final Comparator<LayoutMismatch> BY_HARM =
      Comparator.comparingInt(LayoutMismatch::distance)
          .thenComparing(it -> it.diff().left().size() == it.diff().right().size())
          .thenComparing(it -> -it.meetings().size())
          .thenComparing(LayoutMismatch::name);

  public String name() {
    return diff.left().name();
  }

  private int distance() {
    return meetings.isEmpty() ? Meeting.Kind.values().length : meetings.get(0).kind().ordinal();
  }
}
