package dev.inquest.agent.internal.record;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Nanoseconds since the recording began. Reading the system's clock costs more than a native call,
 * so hot calls use the last published reading. Exact times are even and coarse ones odd, which puts
 * a coarse call after the exact event whose reading it borrowed.
 */
public final class Clock {
  private final long origin;
  private final AtomicLong published = new AtomicLong(1);

  Clock(long origin) {
    this.origin = origin;
  }

  /** The {@code System.nanoTime()} at time 0. */
  public long origin() {
    return origin;
  }

  /** The exact time. Every call that begins afterwards, on any thread, has a later one. */
  public long now() {
    long time = (System.nanoTime() - origin) & ~1L;
    long seen = published.get();
    while (seen < time && !published.compareAndSet(seen, time | 1)) {
      seen = published.get();
    }
    return time;
  }

  /** A time that is no later than now, and at most a tick old. */
  public long coarse() {
    return published.get();
  }
}
