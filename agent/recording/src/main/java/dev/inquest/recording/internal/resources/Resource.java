package dev.inquest.recording.internal.resources;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One life of a native address.
 *
 * @param size in bytes, or 0 if unknown
 * @param argument the one number that the creating call took, if that was no size in bytes; or 0
 * @param label the path of a file; for a handle, the name of its type in a profile
 * @param owner the address of what it was made from or belongs to, or 0
 * @param created null if the creation was not seen, or was forgotten
 * @param releasedAgain the latest release after the one that ended it
 * @param kept the latest call that seems to have stored the address in native code
 * @param keeper the handle that it was stored in, or 0
 * @param busyThread the id of another thread that was at work on it at its release, or 0
 */
public record Resource(
    ResourceKind kind,
    long address,
    long size,
    long argument,
    @Nullable String label,
    long owner,
    Set<Trait> traits,
    @Nullable Step created,
    @Nullable Step released,
    @Nullable Step releasedAgain,
    @Nullable Step kept,
    long keeper,
    long busyThread) {
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether no release was seen. */
  public boolean isLive() {
    return released == null;
  }

  /** Whether an address lies inside it. With no known size, only its own address does. */
  public boolean contains(long other) {
    return other == address || Long.compareUnsigned(other - address, size) < 0;
  }

  /** The time of its first recorded event. */
  public long began() {
    return created != null ? created.time() : released != null ? released.time() : 0;
  }
}
