package dev.inquest.recording.internal.calls;

import dev.inquest.recording.internal.file.Bytes;
import java.nio.ByteBuffer;

/**
 * The record of one call: written on entry, and completed in place on exit.
 *
 * <pre>
 *  0 stamp     check u32 (high), argument words u8, depth u16, outcome u8 (low); 0 while written
 *  8 site      stack id u32 (high), method id u32 (low)
 * 16 sequence  counts the calls of the lane, from 1
 * 24 time      nanoseconds; odd if it is only a lower bound
 * 32 thread    the Java thread id, negated for a virtual thread
 * 40 result    the value, or the name id of the exception's class
 * 48 arguments up to 18 words
 * </pre>
 *
 * The check covers every word in use, so damage is told from data. It comes from the {@link #term}s
 * of site, sequence, time and thread, then each argument; {@link #finish} adds the result.
 */
public final class CallSlot {
  public static final int SIZE = 192;
  public static final int MAX_WORDS = 18;

  public static final int STAMP = 0;
  public static final int SITE = 8;
  public static final int SEQUENCE = 16;
  public static final int TIME = 24;
  public static final int THREAD = 32;
  public static final int RESULT = 40;
  public static final int ARGUMENTS = 48;

  public static final int IN_FLIGHT = 1;
  public static final int RETURNED = 2;
  public static final int THREW = 3;
  public static final int REFUSED = 4;

  private static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;
  private static final long CHECK_MASK = 0xffff_ffff_0000_0000L;

  private CallSlot() {}

  /**
   * What the word at an offset adds to the slot's sum. The terms are independent, since a JNI call
   * waits for every store before it, and so for the longest chain of arithmetic.
   */
  public static long term(int offset, long word) {
    return Long.rotateLeft(word, offset / Long.BYTES * 7);
  }

  /** Adds the next argument word to the sum of the terms before it. */
  public static long addArgument(long sum, long word) {
    return Long.rotateLeft(sum, 11) + word;
  }

  /** Adds a word to a running hash, for records that are off the hot path. */
  public static long mix(long hash, long word) {
    long product = (hash + word) * GOLDEN_RATIO;
    return product ^ product >>> 29;
  }

  /** The stamp of a call in flight. */
  public static long stamp(long sum, int words, int depth) {
    long state = (long) words << 24 | (depth & 0xffffL) << 8 | IN_FLIGHT;
    return ((sum + state) * GOLDEN_RATIO & CHECK_MASK) | state;
  }

  /** The stamp of a finished call, from the one that it had in flight. */
  public static long finish(long stamp, int outcome, long result) {
    return stamp
        + ((term(RESULT, result) + outcome) * GOLDEN_RATIO & CHECK_MASK)
        + outcome
        - IN_FLIGHT;
  }

  /** Copies a slot over another, which is whole or absent at every moment. */
  public static void copy(ByteBuffer from, int fromAt, ByteBuffer to, int toAt) {
    long stamp = from.getLong(fromAt);
    Bytes.retract(to, toAt);
    for (int at = SITE; at < ARGUMENTS + words(stamp) * Long.BYTES; at += Long.BYTES) {
      to.putLong(toAt + at, from.getLong(fromAt + at));
    }
    Bytes.commit(to, toAt, stamp);
  }

  public static int words(long stamp) {
    return (int) (stamp >>> 24) & 0xff;
  }

  static int depth(long stamp) {
    return (int) (stamp >>> 8) & 0xffff;
  }

  public static int outcome(long stamp) {
    return (int) stamp & 0xff;
  }

  /** Whether a slot holds a call whose check is right. */
  static boolean isIntact(ByteBuffer slot) {
    long stamp = slot.getLong(STAMP);
    int outcome = outcome(stamp);
    if (outcome < IN_FLIGHT || outcome > REFUSED || words(stamp) > MAX_WORDS) {
      return false;
    }
    long sum = 0;
    for (int at = SITE; at < ARGUMENTS + words(stamp) * Long.BYTES; at += Long.BYTES) {
      if (at < RESULT) {
        sum += term(at, slot.getLong(at));
      } else if (at > RESULT) {
        sum = addArgument(sum, slot.getLong(at));
      }
    }
    long entered = stamp(sum, words(stamp), depth(stamp));
    return stamp
        == (outcome == IN_FLIGHT ? entered : finish(entered, outcome, slot.getLong(RESULT)));
  }
}
