package dev.inquest.recording.internal.tracked;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;

/**
 * Who caused an event. What is not known is 0 or empty.
 *
 * @param nativeThread the kernel's thread id
 * @param javaThread the recording's id of the Java thread
 * @param method the recording's id of the native method that Java called
 * @param stack the recording's id of the Java stack
 * @param pc an address inside the native function that reported
 */
public record Origin(
    long nativeThread,
    long javaThread,
    int method,
    int stack,
    long pc,
    String function,
    String file,
    int line) {
  private static final int MAX_FUNCTION = 64;
  private static final int MAX_FILE = 40;

  /** A call from Java. */
  public static Origin java(long nativeThread, long javaThread, int method, int stack) {
    return new Origin(nativeThread, javaThread, method, stack, 0, "", "", 0);
  }

  /** Whether native code reported the event through inquest.h. */
  public boolean isNative() {
    return pc != 0;
  }

  /** Native thread-local storage belongs to the kernel's thread, so its id decides where known. */
  public boolean sameThread(Origin other) {
    return nativeThread != 0 && other.nativeThread != 0
        ? nativeThread == other.nativeThread
        : javaThread != 0 && javaThread == other.javaThread;
  }

  Origin under(Origin call) {
    return new Origin(
        nativeThread, call.javaThread, call.method, call.stack, pc, function, file, line);
  }

  void write(Payload out) {
    out.number(nativeThread).number(javaThread).number(method).number(stack).number(pc);
    out.text(function, MAX_FUNCTION).text(file, MAX_FILE).number(line);
  }

  static Origin read(Fields in) {
    return new Origin(
        in.number(),
        in.number(),
        in.integer(),
        in.integer(),
        in.number(),
        in.text(),
        in.text(),
        in.integer());
  }
}
