package dev.inquest.agent.internal.record;

import dev.inquest.recording.internal.model.NativeMethod;
import org.jspecify.annotations.Nullable;

/**
 * Watches the calls of one method, on the calling thread. If it throws, recording stops and the
 * application runs on.
 */
public interface CallObserver {

  /** Chooses the methods that a feature watches. The others cost nothing. */
  interface Factory {
    /** Asked once for each method, at its first call. Null if the method has no role. */
    @Nullable CallObserver observerFor(int id, NativeMethod method);
  }

  /**
   * Runs before native code does.
   *
   * @return null, or in guard mode the exception that the application gets in place of the call
   */
  default @Nullable RuntimeException before(ObservedCall call) {
    return null;
  }

  /** Runs when a call has returned or thrown, or when a later observer has refused it. */
  default void after(ObservedCall call) {}
}
