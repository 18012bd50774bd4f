package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.Stacks;
import java.util.List;

/**
 * The exception of guard mode. Its types are the JDK's own, so that any application can catch, log
 * and serialize it.
 */
public final class Refusal {
  private Refusal() {}

  /** A refusal that has no earlier event to show. */
  public static IllegalStateException of(String reason) {
    IllegalStateException refusal = new IllegalStateException("Inquest refused " + reason);
    refusal.setStackTrace(Stacks.frames(refusal).toArray(new StackTraceElement[0]));
    return refusal;
  }

  /**
   * A refusal whose cause has the stack of the event that made the call fatal.
   *
   * @param reason follows "Inquest refused"
   */
  public static IllegalStateException of(
      String reason, String earlierEvent, List<StackTraceElement> earlierStack) {
    Throwable earlier = new Throwable(earlierEvent);
    earlier.setStackTrace(earlierStack.toArray(new StackTraceElement[0]));
    IllegalStateException refusal = of(reason);
    refusal.initCause(earlier);
    return refusal;
  }
}
