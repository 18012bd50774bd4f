package dev.inquest.recording.internal.resources;

import org.jspecify.annotations.Nullable;

/**
 * The latest life of an address, as the running agent sees it.
 *
 * @param traits the bits of {@link Trait}
 * @param created null if the table missed the creation
 */
public record Entry(
    ResourceKind kind, int traits, @Nullable Mark created, @Nullable Mark released) {
  public boolean is(Trait trait) {
    return trait.in(traits);
  }

  public boolean isLive() {
    return released == null;
  }
}
