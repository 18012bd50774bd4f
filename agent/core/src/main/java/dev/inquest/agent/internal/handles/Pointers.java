package dev.inquest.agent.internal.handles;

import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.Arrays;

/** Which values and parameters may be addresses. */
final class Pointers {
  /** No platform maps anything lower. */
  private static final long LOWEST = 1 << 16;

  private static final long USER_SPACE_END = 1L << 56;

  private Pointers() {}

  static boolean canHold(Kind kind) {
    return kind == Kind.LONG || kind == Kind.POINTER || kind == Kind.BUFFER;
  }

  /** Whether an allocator could have returned the value. */
  static boolean looksLikeOne(long value) {
    return value >= LOWEST && value < USER_SPACE_END && value % Long.BYTES == 0;
  }

  /** The same where no name supports it: a 64-bit process has its heaps above 4 GiB. */
  static boolean isBeyondDoubt(Kind kind, long value) {
    return looksLikeOne(value) && (kind != Kind.LONG || value >>> Integer.SIZE != 0);
  }

  /** The indexes of the parameters that can hold an address. */
  static int[] parameters(NativeMethod method) {
    int[] found = new int[method.parameters().size()];
    int count = 0;
    for (int i = 0; i < found.length; i++) {
      if (canHold(method.parameters().get(i))) {
        found[count++] = i;
      }
    }
    return Arrays.copyOf(found, count);
  }
}
