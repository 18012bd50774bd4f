package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.NativeMethod;

/** Watches a setter that is given a live resource, which the library probably keeps. */
final class InferredKeeping implements CallObserver {
  /** How many calls may pass plain numbers before the setter is left alone. */
  private static final int PATIENCE = 32;

  private final ResourceTracker tracker;
  private final int[] pointers;
  private int misses;
  private boolean proven;

  InferredKeeping(ResourceTracker tracker, NativeMethod method) {
    this.tracker = tracker;
    pointers = Pointers.parameters(method);
  }

  /** The one pointer of a JNI setter is the handle that it sets something on. */
  static boolean fits(NativeMethod method) {
    int needed = method.boundary() == Boundary.JNI && method.isStatic() ? 2 : 1;
    return Pointers.parameters(method).length >= needed;
  }

  @Override
  public void after(ObservedCall call) {
    boolean firstIsKeeper = pointers.length > 1 || call.method().parameters().size() > 1;
    long keeper =
        firstIsKeeper ? call.argument(pointers[0]) : HandleFields.handleOf(call.receiver());
    for (int i = firstIsKeeper ? 1 : 0; call.thrown() == null && i < pointers.length; i++) {
      long kept = call.argument(pointers[i]);
      if (kept != keeper && tracker.isLive(kept)) {
        tracker.keep(call, kept, keeper, 0);
        proven = true;
      }
    }
    if (!proven && ++misses > PATIENCE) {
      call.retire(this);
    }
  }
}
