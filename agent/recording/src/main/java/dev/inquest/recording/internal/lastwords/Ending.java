package dev.inquest.recording.internal.lastwords;

import dev.inquest.recording.internal.model.StackFrame;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The dying thread's own account. Any part after the trigger may be missing.
 *
 * @param endedBy the name of the thread that raised a later fatal signal
 * @param message the C library's text for a failed assertion or heap check
 * @param maps lines in the form of Linux's {@code /proc/self/maps}
 */
public record Ending(
    Trigger trigger,
    @Nullable Instant time,
    DyingThread thread,
    @Nullable String endedBy,
    Machine machine,
    @Nullable String message,
    @Nullable CppException exception,
    @Nullable JniCall jniCall,
    List<String> maps,
    boolean mapsComplete) {

  /** What ended the process. */
  public sealed interface Trigger {}

  /**
   * A fatal signal.
   *
   * @param sender the pid that sent it, or 0 for a fault
   * @param noStackLeft whether the thread had no room left for a signal handler
   */
  public record Signal(String name, long address, long sender, boolean noStackLeft)
      implements Trigger {}

  /** A call of {@code exit}, {@code _exit} or {@code quick_exit}. */
  public record Exit(String function, @Nullable Integer status) implements Trigger {}

  /**
   * The thread and its stacks, innermost frame first.
   *
   * @param id the kernel's id for it, or 0
   * @param javaName null if the JVM was not asked, or does not know the thread
   * @param frames from the signal handler or exit hook outwards
   * @param skippedFrames how many were left out of the middle of a deep stack
   */
  public record DyingThread(
      long id,
      String name,
      @Nullable String javaName,
      List<NativeFrame> frames,
      long skippedFrames,
      List<StackFrame> javaFrames) {}

  /**
   * One frame.
   *
   * @param pc a return address, unless a signal interrupted the frame
   * @param afterGap whether frames were left out just before it
   */
  public record NativeFrame(long pc, long sp, boolean interrupted, boolean afterGap) {}

  /** The processor's state at a signal; empty for an exit. */
  public record Machine(
      @Nullable Long pc,
      @Nullable Long sp,
      Map<String, Long> registers,
      @Nullable Memory code,
      @Nullable Memory stack) {}

  /** Bytes of the process's memory, from an address on. */
  public record Memory(long start, byte[] bytes) {}

  /** The exception being thrown or handled. Its type is mangled. */
  public record CppException(String type, @Nullable String what) {}

  /** The JNI function that the thread was in, the address that called it, and what was amiss. */
  public record JniCall(String function, long site, @Nullable JniMisuse misuse) {}
}
