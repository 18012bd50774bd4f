package dev.inquest.recording.internal.file;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Operations on buffers that every region needs. */
public final class Bytes {
  private Bytes() {}

  /** A little-endian view of part of a buffer. */
  public static ByteBuffer slice(ByteBuffer buffer, int at, int length) {
    return buffer.slice(at, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static int crc(ByteBuffer buffer, int at, int length) {
    CRC32 crc = new CRC32();
    crc.update(buffer.slice(at, length));
    return (int) crc.getValue();
  }

  /** Stores the word that makes a record valid, after every earlier store of this thread. */
  public static void commit(ByteBuffer buffer, int at, long word) {
    VarHandle.releaseFence();
    buffer.putLong(at, word);
  }

  /** Clears the word that makes a record valid, before every later store of this thread. */
  public static void retract(ByteBuffer buffer, int at) {
    buffer.putLong(at, 0);
    VarHandle.storeStoreFence();
  }
}
