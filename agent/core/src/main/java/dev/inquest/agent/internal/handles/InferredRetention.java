package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;

/** Watches a call whose name says that it adds a reference to the one handle that it takes. */
final class InferredRetention implements CallObserver {
  private final ResourceTracker tracker;

  InferredRetention(ResourceTracker tracker) {
    this.tracker = tracker;
  }

  @Override
  public void after(ObservedCall call) {
    if (call.thrown() == null) {
      boolean inField = call.method().parameters().isEmpty();
      tracker.table().retain(inField ? HandleFields.handleOf(call.receiver()) : call.argument(0));
    }
  }
}
