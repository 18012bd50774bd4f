package dev.inquest.binary.internal.code;

import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Binary;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Tells return addresses from other pointers into code. */
public final class CallSites {
  private static final int LONGEST_CALL = 7;

  private CallSites() {}

  /** Whether a call instruction ends at an address. Always false on other than x86 and AArch64. */
  public static boolean endsAt(Binary binary, long address) {
    if (binary.architecture() == Architecture.AARCH64) {
      byte[] bytes = binary.bytesAt(address - 4, 4);
      return address % 4 == 0
          && bytes.length == 4
          && isArm64Call(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt());
    }
    byte[] before = binary.bytesAt(address - LONGEST_CALL, LONGEST_CALL);
    boolean x86 =
        binary.architecture() == Architecture.X86_64 || binary.architecture() == Architecture.X86;
    return x86 && before.length == LONGEST_CALL && endsWithX86Call(before);
  }

  /** {@code bl}, or {@code blr} with or without pointer authentication. */
  static boolean isArm64Call(int word) {
    return (word & 0xfc000000) == 0x94000000 || (word & 0xfefff000) == 0xd63f0000;
  }

  private static boolean endsWithX86Call(byte[] code) {
    if (code[code.length - 5] == (byte) 0xe8) {
      return true;
    }
    for (int start = 0; start < code.length - 1; start++) {
      int modRm = code[start + 1] & 0xff;
      int sib = start + 2 < code.length ? code[start + 2] : 0;
      if (code[start] == (byte) 0xff
          && (modRm >> 3 & 7) == 2
          && start + indirectCallLength(modRm, sib) == code.length) {
        return true;
      }
    }
    return false;
  }

  private static int indirectCallLength(int modRm, int sib) {
    int mode = modRm >> 6;
    boolean hasSib = mode != 3 && (modRm & 7) == 4;
    boolean absolute = mode == 0 && ((hasSib ? sib : modRm) & 7) == 5;
    return 2 + (hasSib ? 1 : 0) + (mode == 1 ? 1 : mode == 2 || absolute ? 4 : 0);
  }
}
