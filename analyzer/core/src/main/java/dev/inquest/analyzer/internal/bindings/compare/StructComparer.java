package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaTypes;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.convention.Leaf;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares two layouts byte by byte. Only the bytes count: Java may rename members, fold them into
 * arrays, or leave out those that it never touches.
 */
final class StructComparer {
  /** Whose memory the struct lies in, which decides whether Java may stop short of its end. */
  enum Use {
    BY_VALUE,
    ALLOCATED_BY_JAVA,
    ALLOCATED_BY_C
  }

  /** Types that stand for a family of structs, or whose members are not for callers. */
  private static final Pattern STAND_IN =
      Pattern.compile("(struct )?(sockaddr|sockaddr_storage|_IO_FILE|gzFile_s)");

  private static final Pattern FILLER =
      Pattern.compile("(?i)(\\b|_)(pad(ding)?|reserved|unused|filler|spare)(\\b|_|\\d)");
  private static final int MOST_POINTERS_FOLLOWED = 2;

  private static final Comparator<StructMismatch.Conflict> WORST_FIRST =
      Comparator.comparing(StructMismatch.Conflict::severity);

  private final CType java;
  private final CType c;
  private final List<Leaf> ours;
  private final List<Leaf> theirs;
  private final Map<String, Leaf> oursByName = new HashMap<>();

  private StructComparer(CType java, CType c) {
    this.java = java;
    this.c = c;
    this.ours = Leaf.flatten(java);
    this.theirs = Leaf.flatten(c);
    ours.stream()
        .filter(field -> !field.overlaid())
        .forEach(field -> oursByName.put(plain(field.path()), field));
    // FFM's members need no names.
    oursByName.remove("");
  }

  /** The mismatch of these two structs, and those of the structs that their members point at. */
  static List<StructMismatch> compare(CType java, CType c, Use use) {
    List<StructMismatch> found = new ArrayList<>();
    compare(java, c, use, 0, found);
    return found;
  }

  private static void compare(CType java, CType c, Use use, int depth, List<StructMismatch> found) {
    if (Structs.layout(java) == null
        || Structs.layout(c) == null
        || STAND_IN.matcher(c.resolved().name()).matches()) {
      return;
    }
    StructComparer comparer = new StructComparer(java, c);
    StructMismatch mismatch = comparer.mismatch(use);
    if (mismatch != null) {
      found.add(mismatch);
      return;
    }
    for (Leaf member : depth < MOST_POINTERS_FOLLOWED ? comparer.theirs : List.<Leaf>of()) {
      Leaf field = comparer.counterpart(member);
      CType ourTarget = field == null ? null : Structs.pointee(field.type());
      CType theirTarget = Structs.pointee(member.type());
      if (ourTarget != null && theirTarget != null) {
        compare(ourTarget, theirTarget, Use.ALLOCATED_BY_C, depth + 1, found);
      }
    }
  }

  private @Nullable StructMismatch mismatch(Use use) {
    List<StructMismatch.Conflict> conflicts = new ArrayList<>();
    for (Leaf member : theirs) {
      if (!member.overlaid() && !member.bitField() && !isFiller(member)) {
        Stream.of(inBytes(member), byName(member))
            .filter(Objects::nonNull)
            .min(WORST_FIRST)
            .ifPresent(conflicts::add);
      }
    }
    Optional<Leaf> beyond =
        theirs.stream()
            .filter(leaf -> use != Use.ALLOCATED_BY_C && leaf.end() > java.size())
            .findFirst();
    String sizes = Words.bytes(java.size()) + " where C's is " + c.size();
    if (beyond.isPresent()) {
      conflicts.add(
          breaks(
              beyond.get(),
              "is " + sizes + ", so " + beyond.get().path() + " reaches past its end"));
    } else if (use == Use.BY_VALUE && java.size() > c.size() && !theirs.isEmpty()) {
      conflicts.add(breaks(theirs.get(theirs.size() - 1), "is passed by value as " + sizes));
    }
    conflicts.sort(WORST_FIRST);
    return conflicts.isEmpty()
        ? null
        : new StructMismatch(java, c, List.copyOf(conflicts), beyond.isPresent());
  }

  private StructMismatch.@Nullable Conflict inBytes(Leaf member) {
    List<Leaf> fields =
        ours.stream()
            .filter(leaf -> leaf.overlaps(member.offset(), member.end()) && isTyped(leaf))
            .toList();
    if (fields.isEmpty() || (member.isArray() && member.type().size() == 1)) {
      return null;
    }
    Leaf field = fields.get(0);
    Severity severity =
        fields.stream().allMatch(each -> isElementOf(member, each))
            ? ofClasses(field, member)
            : ofWidths(fields, member);
    String detail =
        "has "
            + StructMismatch.describe(field)
            + " at offset "
            + field.offset()
            + " where C has "
            + StructMismatch.describe(member)
            + (field.offset() == member.offset() ? "" : " at " + member.offset());
    return severity == Severity.BENIGN
        ? null
        : new StructMismatch.Conflict(severity, member, detail);
  }

  /** Arrays, unions and filler hold bytes without saying what they are. */
  private static boolean isTyped(Leaf field) {
    return !field.isArray() && !field.overlaid() && !isFiller(field);
  }

  private static boolean isFiller(Leaf leaf) {
    return FILLER.matcher(leaf.path()).find();
  }

  private static boolean isElementOf(Leaf member, Leaf field) {
    return field.size() == member.type().size()
        && (field.offset() - member.offset()) % field.size() == 0;
  }

  private Severity ofClasses(Leaf field, Leaf member) {
    if (field.valueClass() == member.valueClass()) {
      return Severity.BENIGN;
    }
    boolean floating =
        field.valueClass() == ValueClass.FLOAT || member.valueClass() == ValueClass.FLOAT;
    return floating || JavaTypes.isDereferenced(field.type()) || swapsPointerAndNumber()
        ? Severity.BREAKS
        : Severity.BENIGN;
  }

  /** A long for a pointer is a spelling, and so is the reverse. Both at once are a wrong order. */
  private boolean swapsPointerAndNumber() {
    return spells(ValueClass.POINTER, ValueClass.INTEGER)
        && spells(ValueClass.INTEGER, ValueClass.POINTER);
  }

  private boolean spells(ValueClass inC, ValueClass inJava) {
    return theirs.stream()
        .filter(member -> member.valueClass() == inC && !member.overlaid())
        .map(this::counterpart)
        .anyMatch(field -> field != null && field.valueClass() == inJava);
  }

  /** An integer of another width that disturbs no other member works for small values. */
  private Severity ofWidths(List<Leaf> fields, Leaf member) {

    boolean integers =
        member.valueClass() == ValueClass.INTEGER
            && fields.stream().allMatch(field -> field.valueClass() == ValueClass.INTEGER);
    Leaf field = fields.get(0);
    boolean alone =
        fields.size() == 1
            && field.offset() == member.offset()
            && theirs.stream().filter(each -> each.overlaps(field.offset(), field.end())).count()
                == 1;
    return integers && (alone || java.size() == c.size()) ? Severity.DOUBTFUL : Severity.BREAKS;
  }

  /** Members of one type can change places unseen, except by their names. */
  private StructMismatch.@Nullable Conflict byName(Leaf member) {
    Leaf namesake = namesakeOf(member);
    if (namesake != null && namesake.offset() != member.offset()) {
      return breaks(
          member,
          "has "
              + namesake.path()
              + " at offset "
              + namesake.offset()
              + " where C has "
              + member.path()
              + " at "
              + member.offset());
    }
    if (member.valueClass() == ValueClass.POINTER
        && ours.stream().anyMatch(field -> isInside(field, member))) {
      return breaks(member, "holds " + member.path() + " inline where C has a pointer to it");
    }
    return ours.stream()
        .filter(field -> isInside(member, field) && JavaTypes.isDereferenced(field.type()))
        .findFirst()
        .map(
            field ->
                breaks(member, "has a pointer to " + field.path() + " where C holds it inline"))
        .orElse(null);
  }

  private static boolean isInside(Leaf inner, Leaf outer) {
    return inner.path().startsWith(outer.path())
        && inner.path().startsWith(".", outer.path().length());
  }

  /** Bindings often drop a prefix that the members share, as in {@code tm_year}. */
  private @Nullable Leaf namesakeOf(Leaf member) {
    String prefix = member.path().substring(0, member.path().indexOf('_') + 1);
    boolean shared = theirs.stream().limit(2).allMatch(leaf -> leaf.path().startsWith(prefix));
    Leaf exact = oursByName.get(plain(member.path()));
    return exact != null || !shared
        ? exact
        : oursByName.get(plain(member.path().substring(prefix.length())));
  }

  private static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private @Nullable Leaf counterpart(Leaf member) {
    return ours.stream()
        .filter(
            leaf ->
                leaf.offset() == member.offset() && leaf.size() == member.size() && isTyped(leaf))
        .findFirst()
        .orElse(null);
  }

  private static StructMismatch.Conflict breaks(Leaf member, String detail) {
    return new StructMismatch.Conflict(Severity.BREAKS, member, detail);
  }
}
