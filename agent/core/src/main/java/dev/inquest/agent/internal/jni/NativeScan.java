package dev.inquest.agent.internal.jni;

import net.bytebuddy.jar.asm.Opcodes;

/**
 * Tells whether a class file declares a native method. Every class of the application passes
 * through here, so it only steps over the bytes, as chapter 4 of the JVM specification lays them
 * out.
 */
final class NativeScan {
  private static final int POOL_COUNT_AT = 8;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;

  /** The bytes of a constant after its tag, by tag. */
  private static final int[] CONSTANT_SIZES = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private NativeScan() {}

  static boolean declaresNative(byte[] bytes) {
    int at = POOL_COUNT_AT + 2;
    for (int left = u2(bytes, POOL_COUNT_AT) - 1; left > 0; left--) {
      int tag = bytes[at];
      at += 1 + CONSTANT_SIZES[tag] + (tag == UTF8 ? u2(bytes, at + 1) : 0);
      left -= tag == LONG || tag == DOUBLE ? 1 : 0;
    }
    at += 6; // access flags, this class, superclass
    at += 2 + 2 * u2(bytes, at); // interfaces
    int fields = u2(bytes, at);
    at += 2;
    for (; fields > 0; fields--) {
      at = afterMember(bytes, at);
    }
    int methods = u2(bytes, at);
    at += 2;
    for (; methods > 0; methods--) {
      if ((u2(bytes, at) & Opcodes.ACC_NATIVE) != 0) {
        return true;
      }
      at = afterMember(bytes, at);
    }
    return false;
  }

  private static int afterMember(byte[] bytes, int member) {
    int at = member + 8;
    for (int attributes = u2(bytes, member + 6); attributes > 0; attributes--) {
      at += 6 + (u2(bytes, at + 2) << 16 | u2(bytes, at + 4));
    }
    return at;
  }

  private static int u2(byte[] bytes, int at) {
    return (bytes[at] & 0xff) << 8 | bytes[at + 1] & 0xff;
  }
}
