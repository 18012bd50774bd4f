package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.analyzer.internal.finding.Exhibit;
import dev.inquest.binary.internal.convention.Leaf;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.SourcePlace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A struct that Java lays out differently from C.
 *
 * @param conflicts never empty; the worst first
 * @param tooSmall whether C has members past the end of memory that Java allocates
 */
public record StructMismatch(CType java, CType c, List<Conflict> conflicts, boolean tooSmall) {

  /**
   * One disagreement.
   *
   * @param member the C member that it concerns
   * @param detail a clause that follows the Java struct's name
   */
  public record Conflict(Severity severity, Leaf member, String detail) {}

  public Severity severity() {
    return conflicts.get(0).severity();
  }

  /** Whether one side can take for an address what the other did not mean as one. */
  public boolean misplacesPointer() {
    List<Leaf> ours = Leaf.flatten(java);
    return conflicts.stream()
        .map(Conflict::member)
        .anyMatch(
            member ->
                member.valueClass() == ValueClass.POINTER
                    || ours.stream()
                        .filter(leaf -> leaf.overlaps(member.offset(), member.end()))
                        .anyMatch(leaf -> leaf.valueClass() == ValueClass.POINTER));
  }

  /** The class or code that declares Java's layout. */
  public Culprit declaration() {
    Layout layout = Structs.layout(java);
    if (layout == null) {
      return Culprit.named(java.name());
    }
    SourcePlace place = layout.declared();
    return place == null
        ? Culprit.named(layout.name())
        : new Culprit(layout.name(), place.file(), place.line());
  }

  /** The C struct's name, without {@code const}. */
  public String cName() {
    CType named = c instanceof CType.Const constant ? constant.target() : c;
    boolean bareTag = named instanceof CType.Aggregate && !named.name().startsWith("struct ");
    return (bareTag ? "struct " : "") + named.name();
  }

  String remedy(JavaBinding.Style style) {
    Layout layout = Objects.requireNonNull(Structs.layout(c));
    String members =
        layout.members().stream()
            .map(Layout.Member::name)
            .limit(12)
            .collect(Collectors.joining(", "));
    return "Give "
        + java.name()
        + " the members of "
        + cName()
        + " in C's order and widths ("
        + members
        + (layout.members().size() > 12 ? ", ...; " : "; ")
        + Words.bytes(c.size())
        + (style == JavaBinding.Style.FFM
            ? "), with a paddingLayout wherever C leaves a gap."
            : "). JNA follows @FieldOrder, not the order in which the fields are declared.");
  }

  /** Both layouts side by side, with the rows that conflict marked. */
  public Exhibit.Table table() {
    List<Leaf> ours = Leaf.flatten(java);
    List<Leaf> theirs = Leaf.flatten(c);
    List<Exhibit.Row> rows = new ArrayList<>();
    for (long offset :
        Stream.concat(ours.stream(), theirs.stream())
            .map(Leaf::offset)
            .distinct()
            .sorted()
            .toList()) {
      boolean marked =
          (tooSmall && offset >= java.size())
              || conflicts.stream().anyMatch(each -> each.member().overlaps(offset, offset + 1));
      rows.add(
          new Exhibit.Row(
              List.of(Long.toString(offset), at(ours, offset), at(theirs, offset)), marked));
    }
    return new Exhibit.Table(
        "The two layouts",
        List.of(
            "offset",
            java.name() + " (" + Words.bytes(java.size()) + ")",
            cName() + " (" + Words.bytes(c.size()) + ")"),
        rows);
  }

  static String describe(Leaf leaf) {
    String type = leaf.type().name();
    String length = leaf.isArray() ? "[" + leaf.size() / Math.max(1, leaf.type().size()) + "]" : "";
    return type + (type.endsWith("*") ? "" : " ") + leaf.path() + length;
  }

  private static String at(List<Leaf> leaves, long offset) {
    return leaves.stream()
        .filter(leaf -> leaf.offset() == offset)
        .map(StructMismatch::describe)
        .collect(Collectors.joining(", "));
  }
}
