package dev.inquest.binary.internal.convention;

import dev.inquest.binary.internal.model.CType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** The registers and stack that one call has used up so far. */
final class ArgumentArea {
  static final int SLOT = 8;

  final Deque<String> integers;
  final Deque<String> vectors;
  private long stack;

  ArgumentArea(List<String> integers, List<String> vectors) {
    this.integers = new ArrayDeque<>(integers);
    this.vectors = new ArrayDeque<>(vectors);
  }

  static List<String> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
  }

  /** Takes exactly the value's own bytes from the stack. */
  Location pack(long size, long alignment) {
    long offset = Structs.roundUp(stack, alignment);
    stack = offset + size;
    return Location.onStack(offset);
  }

  /** Takes whole slots from the stack. */
  Location push(CType type) {
    return pack(Structs.roundUp(type.size(), SLOT), Math.max(SLOT, Structs.alignment(type)));
  }
}
