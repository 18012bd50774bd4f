package dev.inquest.agent.internal.handles;

import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Mark;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.resources.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Lists what was created and not released, for a test that must not leak. */
final class LiveHandles implements Supplier<List<String>> {
  private final ResourceTracker tracker;
  private final List<Supplier<List<String>>> others = new CopyOnWriteArrayList<>();

  LiveHandles(ResourceTracker tracker) {
    this.tracker = tracker;
  }

  void include(Supplier<List<String>> lister) {
    others.add(lister);
  }

  /** Leaves out what may be borrowed, what the collector frees, and what ended with its owner. */
  @Override
  public List<String> get() {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<Long, Entry> live : tracker.table().live().entrySet()) {
      Entry entry = live.getValue();
      Mark created = entry.created();
      NativeMethod creator = tracker.creatorOf(entry);
      boolean owned =
          entry.kind() == ResourceKind.HANDLE
              && !entry.is(Trait.UNNAMED_CREATOR)
              && !entry.is(Trait.BORROWED);
      if (owned && created != null && creator != null && tracker.releasedOwner(entry) == null) {
        lines.add(
            "handle 0x"
                + Long.toHexString(live.getKey())
                + " from "
                + creator.qualifiedName()
                + ", made at "
                + created.time()
                + " ns");
      }
    }
    for (Supplier<List<String>> other : others) {
      lines.addAll(other.get());
    }
    return lines;
  }
}
