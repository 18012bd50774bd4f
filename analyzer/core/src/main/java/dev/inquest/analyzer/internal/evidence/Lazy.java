package dev.inquest.analyzer.internal.evidence;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed on first use, so that triage does not pay for sections that it never reads. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private volatile @Nullable T value;

  /** Two threads may both run {@code compute}, so it must be pure. */
  public Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public T get() {
    T known = value;
    if (known == null) {
      known = compute.get();
      value = known;
    }
    return known;
  }
}
