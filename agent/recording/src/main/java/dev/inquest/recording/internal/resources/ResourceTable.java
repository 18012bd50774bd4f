package dev.inquest.recording.internal.resources;

import static dev.inquest.recording.internal.resources.ResourceSlot.AGAIN;
import static dev.inquest.recording.internal.resources.ResourceSlot.CREATED;
import static dev.inquest.recording.internal.resources.ResourceSlot.KEPT;
import static dev.inquest.recording.internal.resources.ResourceSlot.RELEASED;
import static dev.inquest.recording.internal.resources.ResourceSlot.has;

import dev.inquest.recording.internal.file.Bytes;
import dev.inquest.recording.internal.file.RecordingFile;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The lives of native resources, in a table of fixed size that is indexed by address.
 *
 * <p>An address belongs to one bucket, which may hold several of its lives. A full bucket gives up
 * the record that says least, as {@link Retention} judges, so the create and close pairs of a busy
 * loop replace one another and leave a rare release alone.
 */
public final class ResourceTable {
  static final int WAYS = 8;

  /** The part of the recording's bound that the table may take: 2.5 MiB by default. */
  private static final int SHARE = 18;

  private static final int MAX_LOCKS = 256;
  private static final long GOLDEN_RATIO = 0x9e37_79b9_7f4a_7c15L;
  private static final ResourceKind[] KINDS = ResourceKind.values();

  /** What a release found. */
  public enum Outcome {
    UNKNOWN_ADDRESS,
    STILL_REFERENCED,
    RELEASED,
    RELEASED_AGAIN
  }

  private final ByteBuffer table;
  private final int bucketMask;
  private final Object[] locks;
  private final Retention retention;

  /** For each slot that holds the latest life of an address, the address: a bucket a cache line. */
  private final long[] latest;

  public ResourceTable(RecordingFile file) throws IOException {
    this(file.addRegion(ResourceSlot.REGION, regionSize(file.bound())).buffer());
  }

  ResourceTable(ByteBuffer table) {
    this.table = table;
    latest = new long[table.capacity() / ResourceSlot.SIZE];
    bucketMask = latest.length / WAYS - 1;
    retention = new Retention(table);
    locks = new Object[Math.min(MAX_LOCKS, bucketMask + 1)];
    for (int i = 0; i < locks.length; i++) {
      locks[i] = new Object();
    }
  }

  private static int regionSize(int bound) {
    int bucket = WAYS * ResourceSlot.SIZE;
    return Integer.highestOneBit(Math.max(1, bound / SHARE / bucket)) * bucket;
  }

  /**
   * Begins a life. Any earlier life of the address is marked {@link Trait#REUSED}.
   *
   * @return false if a live resource had to be forgotten to make room
   */
  public boolean create(
      ResourceKind kind, long address, long size, int label, int traits, Mark mark) {
    return begin(ResourceSlot.state(kind, traits), address, size, label, CREATED, mark);
  }

  /** Records the release of a handle whose creation was missed, or has been forgotten. */
  public boolean releaseUnknown(long address, int label, int traits, Mark mark) {
    int state = ResourceSlot.state(ResourceKind.HANDLE, traits);
    return begin(state, address, 0, label, RELEASED, mark);
  }

  /** Drops a reference. The last one ends the life, and gives it {@code traits}. */
  public Outcome release(long address, int traits, Mark mark) {
    synchronized (lock(address)) {
      int at = offset(address);
      if (at < 0) {
        return Outcome.UNKNOWN_ADDRESS;
      }
      int state = ResourceSlot.state(table, at);
      if (has(state, AGAIN)) {
        // The process survived the second release, so the address was probably reissued unseen.
        put(at, RELEASED, ResourceSlot.read(table, at, AGAIN), 0);
      }
      if (has(state, RELEASED)) {
        put(at, AGAIN, mark, 0);
        return Outcome.RELEASED_AGAIN;
      }
      int references = table.getInt(at + ResourceSlot.REFERENCES);
      if (references > 1) {
        table.putInt(at + ResourceSlot.REFERENCES, references - 1);
        return Outcome.STILL_REFERENCED;
      }
      put(at, RELEASED, mark, traits);
      retention.count(mark);
      return Outcome.RELEASED;
    }
  }

  /** Puts a later stage of a release in the place of the first, and trades its traits. */
  public void replaceRelease(long address, int added, int removed, Mark mark) {
    synchronized (lock(address)) {
      int at = offset(address);
      if (at >= 0) {
        change(address, 0, ResourceSlot.traitBits(removed) | ResourceSlot.partBit(AGAIN));
        put(at, RELEASED, mark, added);
        retention.count(mark);
      }
    }
  }

  public void retain(long address) {
    synchronized (lock(address)) {
      int at = offset(address);
      if (at >= 0) {
        table.putInt(at + ResourceSlot.REFERENCES, table.getInt(at + ResourceSlot.REFERENCES) + 1);
      }
    }
  }

  /** Notes that native code stored the address, in the keeper that the mark names. */
  public void keep(long address, int traits, Mark mark) {
    synchronized (lock(address)) {
      int at = offset(address);
      if (at >= 0) {
        put(at, KEPT, mark, traits);
      }
    }
  }

  /** Adds and removes traits of the latest life. */
  public void amend(long address, int added, int removed) {
    change(address, ResourceSlot.traitBits(added), ResourceSlot.traitBits(removed));
  }

  /** Takes back a release that turned out not to happen. */
  public void revive(long address) {
    change(address, 0, ResourceSlot.partBit(RELEASED) | ResourceSlot.partBit(AGAIN));
  }

  /** Notes that the address is in use again, without beginning a life. */
  public void reissue(long address) {
    synchronized (lock(address)) {
      int slot = slot(address);
      if (slot >= 0) {
        supersede(slot);
      }
    }
  }

  /** The latest life of an address. A miss takes no lock. */
  public @Nullable Entry find(long address) {
    if (slot(address) < 0) {
      return null;
    }
    synchronized (lock(address)) {
      int at = offset(address);
      if (at < 0) {
        return null;
      }
      int state = ResourceSlot.state(table, at);
      return new Entry(
          KINDS[ResourceSlot.kindOrdinal(state)],
          ResourceSlot.traits(state),
          has(state, CREATED) ? ResourceSlot.read(table, at, CREATED) : null,
          has(state, RELEASED) ? ResourceSlot.read(table, at, RELEASED) : null);
    }
  }

  /** The resources that have not been released, by address. */
  public Map<Long, Entry> live() {
    Map<Long, Entry> live = new TreeMap<>();
    for (long address : latest) {
      Entry entry = find(address);
      if (entry != null && entry.isLive()) {
        live.put(address, entry);
      }
    }
    return live;
  }

  private boolean begin(int state, long address, long size, int label, int part, Mark mark) {
    synchronized (lock(address)) {
      int previous = slot(address);
      int slot = previous;
      if (previous < 0 || !retention.isChurn(previous)) {
        if (previous >= 0) {
          supersede(previous);
        }
        slot = retention.victim(bucket(address) * WAYS);
      }
      int at = slot * ResourceSlot.SIZE;
      int lost = ResourceSlot.state(table, at);
      boolean forgetsLive =
          latest[slot] != 0
              && !has(lost, RELEASED)
              && !Trait.UNNAMED_CREATOR.in(ResourceSlot.traits(lost));
      Bytes.retract(table, at);
      table.putLong(at + ResourceSlot.ADDRESS, address);
      table.putLong(at + ResourceSlot.LENGTH, size);
      table.putInt(at + ResourceSlot.LABEL, label);
      table.putInt(at + ResourceSlot.REFERENCES, 1);
      ResourceSlot.write(table, at, part, mark);
      ResourceSlot.commit(table, at, state | ResourceSlot.partBit(part));
      latest[slot] = address;
      retention.count(mark);
      return !forgetsLive;
    }
  }

  private void supersede(int slot) {
    int at = slot * ResourceSlot.SIZE;
    int state = ResourceSlot.state(table, at);
    if (has(state, RELEASED)) {
      ResourceSlot.commit(table, at, state | ResourceSlot.traitBits(Trait.REUSED.bit()));
    } else {
      // It ended unseen, so the record has nothing to tell.
      Bytes.retract(table, at);
    }
    latest[slot] = 0;
  }

  private void put(int at, int part, Mark mark, int traits) {
    int state = ResourceSlot.state(table, at);
    if (has(state, part)) {
      ResourceSlot.commit(table, at, state & ~ResourceSlot.partBit(part));
      VarHandle.storeStoreFence();
    }
    ResourceSlot.write(table, at, part, mark);
    ResourceSlot.commit(
        table, at, state | ResourceSlot.partBit(part) | ResourceSlot.traitBits(traits));
  }

  private void change(long address, int set, int cleared) {
    synchronized (lock(address)) {
      int at = offset(address);
      if (at >= 0) {
        ResourceSlot.commit(table, at, (ResourceSlot.state(table, at) | set) & ~cleared);
      }
    }
  }

  /** Negative if the address is unknown. */
  private int offset(long address) {
    return slot(address) * ResourceSlot.SIZE;
  }

  private int slot(long address) {
    int first = bucket(address) * WAYS;
    for (int slot = first; address != 0 && slot < first + WAYS; slot++) {
      if (latest[slot] == address) {
        return slot;
      }
    }
    return -1;
  }

  private int bucket(long address) {
    return (int) (address * GOLDEN_RATIO >>> 40) & bucketMask;
  }

  private Object lock(long address) {
    return locks[bucket(address) & (locks.length - 1)];
  }
}
