package dev.inquest.binary.internal.compare;

import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.SourcePlace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Two layouts of one type, member by member. */
public record LayoutDiff(Layout left, Layout right, List<Row> rows) {
  private static final Pattern SOURCE_FILE = Pattern.compile("(?i).*\\.(c|cc|cpp|cxx|m|mm)");

  /**
   * A member in one layout or in both.
   *
   * @param differs whether code built for one layout would misuse it in the other
   */
  public record Row(String name, @Nullable Field left, @Nullable Field right, boolean differs) {}

  public static LayoutDiff of(Layout left, Layout right) {
    Map<String, Field> ours = byName(Field.of(left));
    Map<String, Field> theirs = byName(Field.of(right));
    List<Field> onlyOurs = without(ours, theirs);
    List<Field> onlyTheirs = without(theirs, ours);
    List<Row> rows = new ArrayList<>();
    ours.forEach(
        (key, field) -> {
          Field other = theirs.get(key);
          boolean differs =
              other == null
                  ? isStray(field, onlyTheirs, theirs.values())
                  : !field.liesAs(other) && !field.isSpare();
          rows.add(new Row(field.name(), field, other, differs));
        });
    onlyTheirs.forEach(
        it -> rows.add(new Row(it.name(), null, it, isStray(it, onlyOurs, ours.values()))));
    rows.sort(
        Comparator.comparingLong(
            row ->
                Objects.requireNonNull(row.right() != null ? row.right() : row.left())
                    .bitOffset()));
    return new LayoutDiff(left, right, List.copyOf(rows));
  }

  public boolean differs() {
    return left.size() != right.size() || rows.stream().anyMatch(Row::differs);
  }

  /** Whether these are versions of one type, and not two private types that share a name. */
  boolean areVersions() {
    long shared = rows.stream().filter(row -> row.left() != null && row.right() != null).count();
    long fewer =
        Math.min(
            rows.stream().filter(row -> row.left() != null).count(),
            rows.stream().filter(row -> row.right() != null).count());
    String ours = fileOf(left);
    String theirs = fileOf(right);
    boolean separate =
        !ours.equals(theirs)
            && SOURCE_FILE.matcher(ours).matches()
            && SOURCE_FILE.matcher(theirs).matches();
    return !separate && shared > 0 && 2 * shared >= fewer;
  }

  private static String fileOf(Layout layout) {
    SourcePlace place = layout.declared();
    return place == null ? "" : place.fileName();
  }

  /** A member of one layout alone does no harm if it was renamed, or takes up spare room. */
  private static boolean isStray(Field field, List<Field> unmatched, Collection<Field> others) {
    return !field.isSpare()
        && !field.overlaid()
        && field.bits() > 0
        && unmatched.stream().noneMatch(field::liesAs)
        && others.stream().noneMatch(it -> (it.isSpare() || it.overlaid()) && it.covers(field));
  }

  /** A class may repeat a name that its base class uses, so repeats are counted. */
  private static Map<String, Field> byName(List<Field> fields) {
    Map<String, Integer> uses = new HashMap<>();
    Map<String, Field> named = new LinkedHashMap<>();
    for (Field field : fields) {
      named.put(field.name() + "#" + uses.merge(field.name(), 1, Integer::sum), field);
    }
    return named;
  }

  private static List<Field> without(Map<String, Field> fields, Map<String, Field> others) {
    return fields.entrySet().stream()
        .filter(entry -> !others.containsKey(entry.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }
}
