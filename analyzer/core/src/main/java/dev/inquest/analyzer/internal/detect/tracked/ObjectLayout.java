package dev.inquest.analyzer.internal.detect.tracked;

import dev.inquest.analyzer.internal.enrich.binaries.BinaryEvidence;
import dev.inquest.analyzer.internal.enrich.binaries.ProcessLibrary;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import java.util.List;
import java.util.Optional;

/** The struct of an object, from the debug information of the function that created it. */
record ObjectLayout(ProcessLibrary creator, Layout layout) {
  /** It is the one type of the stated size that a variable there points at. */
  static Optional<ObjectLayout> of(TrackedEvent creation, BinaryEvidence binaries) {
    long pc = creation.origin().pc() - 1;
    ProcessLibrary library = binaries.libraryAt(pc);
    if (library == null) {
      return Optional.empty();
    }
    List<Layout> fitting =
        binaries.guarded(
            () ->
                debugInfo(library).stream()
                    .flatMap(info -> info.variablesAt(library.fileAddress(pc)).stream())
                    .flatMap(variable -> pointee(variable.type()).stream())
                    .filter(layout -> layout.size() == creation.operand())
                    .toList(),
            List.of());
    return fitting.stream().map(Layout::name).distinct().count() == 1
        ? Optional.of(new ObjectLayout(library, fitting.get(0)))
        : Optional.empty();
  }

  /** For example {@code cell.cause}. */
  Optional<String> memberAt(long offset) {
    return memberAt(layout, offset);
  }

  /** Whether another library describes this struct too, and with the same size. */
  boolean isKnownTo(ProcessLibrary reader) {
    return debugInfo(reader).stream()
        .flatMap(info -> info.layouts(layout.name()).stream())
        .anyMatch(other -> other.size() == layout.size());
  }

  private static Optional<String> memberAt(Layout outer, long offset) {
    for (Layout.Member member : outer.members()) {
      long within = offset - member.offset();
      if (within >= 0 && within < member.type().size()) {
        // A member of its own size could, in a damaged file, be the struct itself.
        Optional<String> inner =
            struct(member.type())
                .filter(nested -> nested.size() < outer.size())
                .flatMap(nested -> memberAt(nested, within));
        return member.base() || member.name().isEmpty()
            ? inner
            : Optional.of(member.name() + inner.map(name -> "." + name).orElse(""));
      }
    }
    return Optional.empty();
  }

  private static Optional<Layout> pointee(CType type) {
    return type.resolved() instanceof CType.Pointer pointer
        ? struct(pointer.target())
        : Optional.empty();
  }

  private static Optional<Layout> struct(CType type) {
    return type.resolved() instanceof CType.Aggregate aggregate
        ? aggregate.definition().get()
        : Optional.empty();
  }

  private static Optional<DebugInfo> debugInfo(ProcessLibrary library) {
    return Optional.ofNullable(library.binary().debugInfo());
  }
}
