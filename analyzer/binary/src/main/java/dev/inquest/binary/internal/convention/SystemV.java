package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** x86-64 on Linux and macOS. Variadic arguments go where fixed ones would. */
final class SystemV implements Convention {
  private static final List<String> INTEGERS = List.of("rdi", "rsi", "rdx", "rcx", "r8", "r9");
  private static final List<String> VECTORS = ArgumentArea.numbered("xmm", 8);
  private static final int MOST_IN_REGISTERS = 16;

  @Override
  public List<Location> put(Signature signature) {
    ArgumentArea area = new ArgumentArea(INTEGERS, VECTORS);
    if (returnsInMemory(signature.result())) {
      area.integers.remove();
    }
    List<Location> locations = new ArrayList<>();
    for (int i = 0; i < signature.arguments().size(); i++) {
      locations.add(place(signature.passed(i), area));
    }
    return locations;
  }

  @Override
  public boolean returnsInMemory(CType result) {
    return ValueClass.of(result) == ValueClass.AGGREGATE && needsMemory(result);
  }

  /** A value goes wholly in registers or wholly on the stack, and later ones may take the rest. */
  private static Location place(CType type, ArgumentArea area) {
    if (needsMemory(type)) {
      return area.push(type);
    }
    List<Boolean> floating = floatingEightbytes(type);
    int vectors = Collections.frequency(floating, true);
    if (vectors > area.vectors.size() || floating.size() - vectors > area.integers.size()) {
      return area.push(type);
    }
    List<String> registers = new ArrayList<>();
    for (boolean vector : floating) {
      registers.add(vector ? area.vectors.remove() : area.integers.remove());
    }
    return Location.in(registers);
  }

  private static boolean needsMemory(CType type) {
    return type.size() > MOST_IN_REGISTERS
        || Leaf.flatten(type).stream().anyMatch(leaf -> isX87(leaf) || isMisaligned(leaf));
  }

  private static boolean isX87(Leaf leaf) {
    return leaf.valueClass() == ValueClass.FLOAT && leaf.type().size() > ArgumentArea.SLOT;
  }

  private static boolean isMisaligned(Leaf leaf) {
    return !leaf.bitField() && leaf.offset() % Structs.alignment(leaf.type()) != 0;
  }

  /** An eightbyte travels in a vector register only if all that lies in it is floating. */
  private static List<Boolean> floatingEightbytes(CType type) {
    List<Leaf> leaves = Leaf.flatten(type);
    List<Boolean> floating = new ArrayList<>();
    for (long start = 0; start < type.size(); start += ArgumentArea.SLOT) {
      long from = start;
      List<Leaf> inside =
          leaves.stream().filter(leaf -> leaf.overlaps(from, from + ArgumentArea.SLOT)).toList();
      floating.add(
          !inside.isEmpty()
              && inside.stream().allMatch(leaf -> leaf.valueClass() == ValueClass.FLOAT));
    }
    return floating;
  }
}
