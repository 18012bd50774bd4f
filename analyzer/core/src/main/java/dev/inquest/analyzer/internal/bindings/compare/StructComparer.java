package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaTypes;
import dev.inquest.binary.internal.convention.Leaf;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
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

  private static final Pattern FILLER = Pattern.compile("(?i).*(pad|reserved|unused|fill|spare).*");
  private static final int MOST_POINTERS_FOLLOWED = 2;

  private final CType java;
  private final CType c;
  private final List<Leaf> ours;
  private final List<Leaf> theirs;

  private StructComparer(CType java, CType c) {
    this.java = java;
    this.c = c;
    this.ours = Leaf.flatten(java);
    this.theirs = Leaf.flatten(c);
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
      if (!member.overlaid() && !member.bitField()) {
        StructMismatch.Conflict conflict = inBytes(member);
        conflict =
            conflict != null && conflict.severity() == Severity.BREAKS
                ? conflict
                : worse(conflict, byName(member));
        if (conflict != null) {
          conflicts.add(conflict);
        }
      }
    }
    Leaf beyond = theirs.stream().filter(leaf -> leaf.end() > java.size()).findFirst().orElse(null);
    boolean tooSmall = beyond != null && use != Use.ALLOCATED_BY_C;
    if (beyond != null && tooSmall) {
      conflicts.add(
          breaks(
              beyond,
              "is "
                  + SlotComparer.bytes(java.size())
                  + " where C's is "
                  + c.size()
                  + ", so "
                  + beyond.path()
                  + " reaches past its end"));
    } else if (use == Use.BY_VALUE && java.size() > c.size() && !theirs.isEmpty()) {
      conflicts.add(
          breaks(
              theirs.get(theirs.size() - 1),
              "is passed by value as "
                  + SlotComparer.bytes(java.size())
                  + " where C takes "
                  + c.size()));
    }
    conflicts.sort(Comparator.comparing(StructMismatch.Conflict::severity));
    return conflicts.isEmpty()
        ? null
        : new StructMismatch(java, c, List.copyOf(conflicts), tooSmall);
  }

  private static StructMismatch.@Nullable Conflict worse(
      StructMismatch.@Nullable Conflict mild, StructMismatch.@Nullable Conflict breaking) {
    return breaking != null ? breaking : mild;
  }

  private StructMismatch.@Nullable Conflict inBytes(Leaf member) {
    List<Leaf> fields =
        ours.stream()
            .filter(leaf -> isTyped(leaf) && leaf.overlaps(member.offset(), member.end()))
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
    return !field.isArray() && !field.overlaid() && !FILLER.matcher(field.path()).matches();
  }

  private static boolean isElementOf(Leaf member, Leaf field) {
    return field.size() == member.type().size()
        && (field.offset() - member.offset()) % field.size() == 0;
  }

  private Severity ofClasses(Leaf field, Leaf member) {
    if (field.valueClass() == member.valueClass() || FILLER.matcher(member.path()).matches()) {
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
    if (FILLER.matcher(member.path()).matches()) {
      return Severity.BENIGN;
    }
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
    if (FILLER.matcher(member.path()).matches()) {
      return null;
    }
    for (Leaf field : ours) {
      if (!field.overlaid() && isNamedAfter(field, member) && field.offset() != member.offset()) {
        return breaks(
            member,
            "has "
                + field.path()
                + " at offset "
                + field.offset()
                + " where C has "
                + member.path()
                + " at "
                + member.offset());
      }
      if (member.valueClass() == ValueClass.POINTER
          && field.path().startsWith(member.path() + ".")) {
        return breaks(member, "holds " + member.path() + " inline where C has a pointer to it");
      }
      if (JavaTypes.isDereferenced(field.type()) && member.path().startsWith(field.path() + ".")) {
        return breaks(member, "has a pointer to " + field.path() + " where C holds it inline");
      }
    }
    return null;
  }

  /** Bindings often drop a prefix that all members share, as in {@code tm_year}. */
  private boolean isNamedAfter(Leaf field, Leaf member) {
    String prefix = member.path().substring(0, member.path().indexOf('_') + 1);
    boolean shared = theirs.stream().limit(2).allMatch(leaf -> leaf.path().startsWith(prefix));
    String name = plain(field.path());
    return name.equals(plain(member.path()))
        || (shared && name.equals(plain(member.path().substring(prefix.length()))));
  }

  private static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private @Nullable Leaf counterpart(Leaf member) {
    return ours.stream()
        .filter(
            leaf ->
                isTyped(leaf) && leaf.offset() == member.offset() && leaf.size() == member.size())
        .findFirst()
        .orElse(null);
  }

  private static StructMismatch.Conflict breaks(Leaf member, String detail) {
    return new StructMismatch.Conflict(Severity.BREAKS, member, detail);
  }
}
