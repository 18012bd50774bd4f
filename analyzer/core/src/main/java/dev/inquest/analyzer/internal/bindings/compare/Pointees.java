package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaTypes;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.convention.Leaf;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.List;

/** Compares what two pointers point at, where they are not both structs or both functions. */
final class Pointees {
  private Pointees() {}

  static List<Mismatch> compare(Slot slot, CType java, CType c) {
    if (java.resolved() instanceof CType.FunctionType
        || c.resolved() instanceof CType.FunctionType) {
      return slot.differs(Flaw.POINTEE, Severity.BREAKS, "so code and data are confused");
    }
    if (JavaTypes.isText(slot.java())) {
      return ValueClass.of(c) == ValueClass.INTEGER && c.size() == java.size()
          ? List.of()
          : slot.differs(Flaw.POINTEE, Severity.BREAKS, "which is no such string");
    }
    // Bytes and structs are often handed over as an array of something else.
    if (c.size() <= 1 || ValueClass.of(c) == ValueClass.AGGREGATE) {
      return List.of();
    }
    return ValueClass.of(java) == ValueClass.AGGREGATE
        ? structForScalar(slot, java, c)
        : scalars(slot, java, c);
  }

  private static List<Mismatch> structForScalar(Slot slot, CType java, CType c) {
    List<Leaf> leaves = Leaf.flatten(java);
    boolean wrongDepth =
        ValueClass.of(c) == ValueClass.POINTER
            && !leaves.isEmpty()
            && !leaves.get(0).isArray()
            && leaves.get(0).size() < c.size();
    return wrongDepth
        ? slot.differs(Flaw.POINTEE, Severity.BREAKS, "so the struct is taken for a pointer")
        : List.of();
  }

  private static List<Mismatch> scalars(Slot slot, CType java, CType c) {
    if ((ValueClass.of(java) == ValueClass.FLOAT) != (ValueClass.of(c) == ValueClass.FLOAT)) {
      return slot.differs(Flaw.POINTEE, Severity.BREAKS, "so the value arrives wrong");
    }
    if (java.size() == c.size()) {
      return List.of();
    }
    if (ValueClass.of(c) == ValueClass.POINTER) {
      return slot.differs(
          Flaw.POINTER_CUT, Severity.BREAKS, "so the pointer behind it loses its upper half");
    }
    boolean overruns = java.size() < c.size() && !JavaTypes.isArray(slot.java());
    return slot.differs(
        Flaw.POINTEE,
        overruns || ValueClass.of(c) == ValueClass.FLOAT ? Severity.BREAKS : Severity.DOUBTFUL,
        "which points at " + Words.bytes(c.size()) + " and not " + java.size());
  }
}
