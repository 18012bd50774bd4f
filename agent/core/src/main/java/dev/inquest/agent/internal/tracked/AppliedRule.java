package dev.inquest.agent.internal.tracked;

import dev.inquest.agent.internal.record.ObservedCall;
import org.jspecify.annotations.Nullable;

/** A line of a profile, at work on the calls that it names. */
interface AppliedRule {
  /** In guard mode, the exception to throw in place of a call that is known to be fatal. */
  @Nullable RuntimeException refuse(ObservedCall call);

  void before(ObservedCall call);

  /** Runs only if the call returned. */
  void after(ObservedCall call);
}
