package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.binary.internal.compare.LayoutDiff;
import dev.inquest.binary.internal.compare.LayoutMismatch;
import dev.inquest.binary.internal.compare.Side;
import dev.inquest.binary.internal.model.CType;
import org.jspecify.annotations.Nullable;

/**
 * The place on the dying stack where code handled an object whose layout two libraries dispute.
 *
 * @param reader the library whose code it is
 * @param function the function there
 * @param object the type of the object, as that library sees it
 * @param member the disputed member that the code had just read, if it had
 * @param memberOffset where that member lies in the object
 * @param otherSize the size of the object's type in the other library, or 0 if it has no such type
 */
public record LayoutContact(
    LayoutMismatch mismatch,
    Side reader,
    Frame function,
    CType object,
    LayoutDiff.@Nullable Row member,
    long memberOffset,
    long otherSize) {

  /** The library that would have built the object. */
  public Side other() {
    return reader == mismatch.left() ? mismatch.right() : mismatch.left();
  }
}
