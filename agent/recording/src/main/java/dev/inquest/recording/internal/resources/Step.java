package dev.inquest.recording.internal.resources;

import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.model.RecordedThread;
import dev.inquest.recording.internal.model.StackFrame;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One event in the life of a resource.
 *
 * @param time nanoseconds since the recording began
 * @param method the native call that did it; null where the JDK or JNA did
 * @param stack innermost frame first
 * @param sampled whether the stack is that of an earlier, similar event, because the site was busy
 */
public record Step(
    long time,
    RecordedThread thread,
    @Nullable NativeMethod method,
    List<StackFrame> stack,
    boolean sampled) {
  /** The threads of the JDK and JNA that act on unreachable objects. */
  private static final Pattern COLLECTOR_THREADS =
      Pattern.compile(
          "Finalizer|Secondary finalizer|Reference Handler|Common-Cleaner|Cleaner-\\d+|JNA Cleaner");

  /** What libraries call a thread that waits on a reference queue of their own. */
  private static final Pattern REAPER_THREADS =
      Pattern.compile("(?i)dealloc|cleaner|reaper|finaliz|phantom|reference|disposer");

  /** Frames that run only for unreachable objects, on whichever thread. */
  private static final Set<String> COLLECTOR_FRAMES =
      Set.of(
          "java.lang.ref.Finalizer.runFinalizer",
          "java.lang.ref.Reference.processPendingReferences",
          "jdk.internal.ref.CleanerImpl.run",
          "com.sun.jna.internal.Cleaner$CleanerThread.run");

  /** Whether a finalizer or a cleaner did it, after the garbage collector found an object dead. */
  public boolean byCollector() {
    return COLLECTOR_THREADS.matcher(thread.name()).matches()
        || isOnReaperOfLibrary()
        || stack.stream()
            .anyMatch(frame -> COLLECTOR_FRAMES.contains(frame.className() + "." + frame.method()));
  }

  /** An application may name a thread so too, but then its own code is on the stack. */
  private boolean isOnReaperOfLibrary() {
    String type = method == null ? "" : method.declaringClass();
    String library = type.substring(0, type.lastIndexOf('.') + 1);
    return !library.isEmpty()
        && REAPER_THREADS.matcher(thread.name()).find()
        && stack.stream().allMatch(frame -> frame.isJdk() || frame.className().startsWith(library));
  }
}
