package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.Clock;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.NativeMethod;
import org.jspecify.annotations.Nullable;

/**
 * Guard mode: watches every call, and knows when native code last had the chance to hand out an
 * address unseen. A released address that comes back that way is no stale handle.
 */
final class Guard implements CallObserver.Factory {
  private final ResourceTracker tracker;
  private final ActiveProfiles profiles;
  private final Clock clock;
  private volatile long lastLibraryCall;
  private volatile long lastOpaqueCall;

  Guard(ResourceTracker tracker, ActiveProfiles profiles, Clock clock) {
    this.tracker = tracker;
    this.profiles = profiles;
    this.clock = clock;
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    return method.boundary() == Boundary.JDK
        ? null
        : new GuardedCall(this, tracker, method, profiles.rulesFor(method));
  }

  /**
   * Notes a call other than an allocator's, which may have stored a new block's address anywhere.
   */
  void libraryCalled() {
    lastLibraryCall = clock.coarse();
  }

  /** Notes a call that could put a handle where the agent does not look, such as in an object. */
  void opaqueCalled() {
    lastOpaqueCall = clock.coarse();
  }

  boolean libraryCalledSince(long time) {
    return lastLibraryCall > time;
  }

  boolean opaqueCalledSince(long time) {
    return lastOpaqueCall > time;
  }
}
