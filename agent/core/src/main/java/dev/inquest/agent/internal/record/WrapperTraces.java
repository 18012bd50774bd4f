package dev.inquest.agent.internal.record;

import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.Arrays;

/** Makes an exception that leaves a wrapped native method read as it would without the agent. */
final class WrapperTraces {
  private static final int MAX_CAUSES = 8;
  private static final long METHOD_NAME = Jdk.fieldOffset(StackTraceElement.class, "methodName");
  private static final long MESSAGE = Jdk.fieldOffset(Throwable.class, "detailMessage");

  private WrapperTraces() {}

  static void erase(Throwable exception) {
    if (exception.getClass() == UnsatisfiedLinkError.class && exception.getMessage() != null) {
      Jdk.putReference(exception, MESSAGE, exception.getMessage().replace(NativeMethod.PREFIX, ""));
    }
    Throwable link = exception;
    for (int i = 0; link != null && i < MAX_CAUSES; i++) {
      foldFrames(link);
      link = link.getCause();
    }
  }

  private static void foldFrames(Throwable exception) {
    StackTraceElement[] frames = exception.getStackTrace();
    int kept = 0;
    for (int i = 0; i < frames.length; i++) {
      StackTraceElement frame = frames[i];
      frames[kept++] = frame;
      String name = frame.getMethodName();
      if (name.startsWith(NativeMethod.PREFIX)) {
        // A new element would print its class loader's name, which the JVM's own leave out.
        Jdk.putReference(frame, METHOD_NAME, name.substring(NativeMethod.PREFIX.length()));
        i++;
      }
    }
    if (kept < frames.length) {
      exception.setStackTrace(Arrays.copyOf(frames, kept));
    }
  }
}
