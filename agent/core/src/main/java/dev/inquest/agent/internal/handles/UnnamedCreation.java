package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Trait;

/**
 * Watches a call that returns an address although its name promises nothing. What it returns may be
 * new or borrowed; only a later release tells. Most such calls return plain numbers, and are soon
 * left alone.
 */
final class UnnamedCreation implements CallObserver {
  private static final int PATIENCE = 32;

  private final ResourceTracker tracker;
  private final NativeMethod method;
  private final int[] pointers;

  /** Rises with results that are no new address and falls with those that are. Threads may race. */
  private int doubt;

  UnnamedCreation(ResourceTracker tracker, NativeMethod method) {
    this.tracker = tracker;
    this.method = method;
    pointers = Pointers.parameters(method);
  }

  @Override
  public void after(ObservedCall call) {
    long result = call.thrown() == null ? call.result() : 0;
    if (!Pointers.isBeyondDoubt(method.result(), result) || pointsIntoArgument(call, result)) {
      if (++doubt > PATIENCE) {
        call.retire(this);
      }
      return;
    }
    if (doubt > -PATIENCE) {
      doubt--;
    }
    if (!tracker.isCurrent(result)) {
      long first = pointers.length > 0 && pointers[0] == 0 ? call.argument(0) : 0;
      long owner = tracker.isLive(first) ? first : 0;
      tracker.begin(call, result, 0, owner, 0, Trait.UNNAMED_CREATOR.bit());
    }
  }

  /** As the results of {@code memcpy} and {@code strchr} do. */
  private boolean pointsIntoArgument(ObservedCall call, long result) {
    for (int index : pointers) {
      long offset = result - call.argument(index);
      if (offset == 0 || (offset > 0 && offset < call.size(index))) {
        return true;
      }
    }
    return false;
  }
}
