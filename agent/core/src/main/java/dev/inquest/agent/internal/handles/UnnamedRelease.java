package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.agent.internal.record.Stacks;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Mark;
import dev.inquest.recording.internal.resources.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Watches a call that takes nothing but a handle and whose name promises nothing. It counts as a
 * release for as long as only a {@code close}, a finalizer or a cleaner calls it.
 */
final class UnnamedRelease implements CallObserver {
  /** After this many calls from closers, the caller is no longer looked at. */
  private static final int TRUSTED_AFTER = 64;

  private final ResourceTracker tracker;
  private final NativeMethod method;
  private int fromClosers;

  UnnamedRelease(ResourceTracker tracker, NativeMethod method) {
    this.tracker = tracker;
    this.method = method;
  }

  static boolean fits(NativeMethod method) {
    return method.result() == Kind.VOID
        && (method.parameters().isEmpty()
            ? !method.isStatic() && method.boundary() == Boundary.JNI
            : method.parameters().size() == 1 && Pointers.canHold(method.parameters().get(0)));
  }

  @Override
  public @Nullable RuntimeException before(ObservedCall call) {
    boolean inField = method.parameters().isEmpty();
    long address = inField ? HandleFields.handleOf(call.receiver()) : call.argument(0);
    if (fromClosers >= TRUSTED_AFTER || isCalledByCloser()) {
      fromClosers = Math.min(fromClosers + 1, TRUSTED_AFTER);
      int traits = Trait.MAY_SURVIVE.bit() | (inField ? Trait.IN_FIELD.bit() : 0);
      tracker.end(call, address, 0, traits);
      return null;
    }
    call.retire(this);
    Entry entry = tracker.table().find(address);
    Mark released = entry == null ? null : entry.released();
    if (released != null && released.method() == call.methodId()) {
      tracker.table().revive(address);
    }
    return null;
  }

  /** A cleaner's action is a lambda or a {@code run} between the cleaner and the call. */
  private boolean isCalledByCloser() {
    for (StackTraceElement frame : Stacks.frames(new Throwable())) {
      String caller = frame.getMethodName();
      if (Sense.CLOSER.has(caller)) {
        return true;
      }
      boolean between =
          caller.equals(method.name())
              || caller.equals("run")
              || caller.startsWith("lambda$")
              || caller.startsWith("invoke");
      if (!between) {
        return false;
      }
    }
    return false;
  }
}
