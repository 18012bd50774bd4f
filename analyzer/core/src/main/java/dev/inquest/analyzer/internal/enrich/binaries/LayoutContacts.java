package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.binary.internal.code.MemberReads;
import dev.inquest.binary.internal.compare.Containment;
import dev.inquest.binary.internal.compare.Field;
import dev.inquest.binary.internal.compare.LayoutDiff;
import dev.inquest.binary.internal.compare.LayoutMismatch;
import dev.inquest.binary.internal.compare.Side;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Looks for the mismatched types in the functions that were running at the death. */
final class LayoutContacts {
  /** Further out, a function that holds such an object merely led to the one that failed. */
  private static final int MOST_FRAMES = 5;

  private final LayoutMismatch mismatch;
  private final Containment containment;

  private LayoutContacts(LayoutMismatch mismatch) {
    this.mismatch = mismatch;
    this.containment = new Containment(Set.of(mismatch.name()));
  }

  /** The innermost frame that read a disputed member, or else the innermost that could have. */
  static Optional<LayoutContact> find(
      LayoutMismatch mismatch, List<CodePoint> points, List<Frame> stack) {
    LayoutContacts finder = new LayoutContacts(mismatch);
    List<LayoutContact> contacts =
        points.stream()
            .filter(point -> point.frame().trust() != Frame.Trust.SCANNED)
            .filter(point -> finder.sideOf(point).isPresent())
            .limit(MOST_FRAMES)
            .flatMap(point -> finder.contactsAt(point, stack).stream())
            .toList();
    return contacts.stream()
        .filter(contact -> contact.member() != null)
        .findFirst()
        .or(() -> contacts.stream().findFirst());
  }

  private Optional<Side> sideOf(CodePoint point) {
    return Stream.of(mismatch.left(), mismatch.right())
        .filter(side -> side.binary() == point.library().binary())
        .findFirst();
  }

  private List<LayoutContact> contactsAt(CodePoint point, List<Frame> stack) {
    Side reader = sideOf(point).orElseThrow();
    Side other = reader == mismatch.left() ? mismatch.right() : mismatch.left();
    List<Long> reads = MemberReads.before(reader.binary(), point.address());
    List<LayoutContact> contacts = new ArrayList<>();
    for (Variable variable : reader.types().variablesAt(point.address())) {
      CType object = Containment.pointee(variable.type());
      Long start = object == null ? null : containment.within(object).get(mismatch.name());
      if (object == null || start == null) {
        continue;
      }
      long otherSize =
          other.types().layouts(object.name()).stream()
              .mapToLong(Layout::size)
              .findFirst()
              .orElse(0);
      Frame function = physical(point, stack);
      contacts.add(new LayoutContact(mismatch, reader, function, object, null, 0, otherSize));
      for (long read : reads) {
        disputedAt(mismatch.diff(), read - start, reader)
            .or(() -> displaced(object, read, reader))
            .map(row -> new LayoutContact(mismatch, reader, function, object, row, read, otherSize))
            .ifPresent(contacts::add);
      }
    }
    return contacts;
  }

  /** A member of a containing type, which moved because the disputed type changed its size. */
  private Optional<LayoutDiff.Row> displaced(CType object, long offset, Side reader) {
    return mismatch.containers().stream()
        .filter(container -> container.left().name().equals(object.name()))
        .findFirst()
        .flatMap(container -> disputedAt(container, offset, reader))
        .filter(
            row ->
                row.left() != null
                    && row.right() != null
                    && row.left().offset() != row.right().offset());
  }

  private Optional<LayoutDiff.Row> disputedAt(LayoutDiff diff, long offset, Side reader) {
    for (LayoutDiff.Row row : diff.rows()) {
      Field field = reader == mismatch.left() ? row.left() : row.right();
      if (row.differs()
          && field != null
          && offset >= field.offset()
          && offset * Byte.SIZE < field.bitOffset() + field.bits()) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }

  /** The symbolized frame of a point, inlining aside. */
  private static Frame physical(CodePoint point, List<Frame> stack) {
    Frame raw = point.frame();
    return stack.stream()
        .filter(frame -> frame.trust() != Frame.Trust.INLINED)
        .filter(
            frame ->
                Objects.equals(frame.module(), raw.module())
                    && Objects.equals(frame.offset(), raw.offset()))
        .findFirst()
        .orElse(raw);
  }
}
