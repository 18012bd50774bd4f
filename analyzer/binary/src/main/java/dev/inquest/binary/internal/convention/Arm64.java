package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * AAPCS64, and Apple's variant of it. Apple puts every variadic argument on the stack, and packs
 * fixed stack arguments to their own size where the standard gives each a whole slot.
 */
enum Arm64 implements Convention {
  STANDARD,
  APPLE;

  private static final List<String> INTEGERS = ArgumentArea.numbered("x", 8);
  private static final List<String> VECTORS = ArgumentArea.numbered("v", 8);
  private static final int MOST_BY_VALUE = 16;
  private static final int MOST_HOMOGENEOUS = 4;

  @Override
  public List<Location> put(Signature signature) {
    ArgumentArea area = new ArgumentArea(INTEGERS, VECTORS);
    List<Location> locations = new ArrayList<>();
    for (int i = 0; i < signature.arguments().size(); i++) {
      boolean indirect = returnsInMemory(signature.passed(i));
      CType type = indirect ? Scalars.ADDRESS : signature.passed(i);
      Location location =
          this == APPLE && signature.isVariadic(i) ? area.push(type) : place(type, area);
      locations.add(indirect ? location.byAddress() : location);
    }
    return locations;
  }

  /** The address of such a result travels in x8, so it displaces no argument. */
  @Override
  public boolean returnsInMemory(CType result) {
    return result.size() > MOST_BY_VALUE && vectorsFor(result) == 0;
  }

  private Location place(CType type, ArgumentArea area) {
    long vectors = vectorsFor(type);
    Deque<String> bank = vectors > 0 ? area.vectors : area.integers;
    long needed = vectors > 0 ? vectors : Math.floorDiv(type.size() + 7, ArgumentArea.SLOT);
    boolean needsEvenPair =
        this == STANDARD && vectors == 0 && Structs.alignment(type) > ArgumentArea.SLOT;
    if (needsEvenPair && bank.size() % 2 == 1) {
      bank.remove();
    }
    if (needed <= bank.size()) {
      return Location.in(Stream.generate(bank::remove).limit(needed).toList());
    }
    // Once a value has not fitted, no later one takes the registers that it left.
    bank.clear();
    boolean packed = this == APPLE && (vectors > 0 || ValueClass.of(type) != ValueClass.AGGREGATE);
    return packed ? area.pack(type.size(), Structs.alignment(type)) : area.push(type);
  }

  /** One for a floating value, and one for each member of a small struct of one floating type. */
  private static long vectorsFor(CType type) {
    List<Leaf> leaves = Leaf.flatten(type);
    long width = leaves.isEmpty() ? 0 : leaves.get(0).type().size();
    boolean homogeneous =
        width > 0
            && leaves.stream()
                .allMatch(
                    leaf -> leaf.valueClass() == ValueClass.FLOAT && leaf.type().size() == width);
    return homogeneous && type.size() / width <= MOST_HOMOGENEOUS ? type.size() / width : 0;
  }
}
