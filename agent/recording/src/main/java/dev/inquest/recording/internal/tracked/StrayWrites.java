package dev.inquest.recording.internal.tracked;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was stored past the end of a counter's tables: the first writes, and the latest. */
public final class StrayWrites {
  /** Three numbers of ten bytes each, this many times, still fit in one {@link Payload}. */
  private static final int MAX_KEPT = 2000;

  private static final int FIRST_KEPT = 1500;

  /** A value that was stored at an address, as the entry of an id. */
  public record Write(long id, long address, long value) {}

  private final List<Write> kept = new ArrayList<>();
  private long count;
  private @Nullable TrackedEvent first;

  StrayWrites() {}

  /** Oldest first. */
  public List<Write> kept() {
    return Collections.unmodifiableList(kept);
  }

  public long count() {
    return count;
  }

  public @Nullable TrackedEvent first() {
    return first;
  }

  void add(TrackedEvent event) {
    if (kept.size() >= MAX_KEPT) {
      kept.remove(FIRST_KEPT);
    }
    kept.add(new Write(event.subject(), event.operand(), event.value()));
    first = first == null ? event : first;
    count++;
  }

  void write(Payload out) {
    TrackedEvent.write(first, out);
    out.number(count).number(kept.size());
    for (Write write : kept) {
      out.number(write.id).number(write.address).number(write.value);
    }
  }

  void read(Fields in) {
    first = TrackedEvent.read(in);
    count = in.number();
    for (int left = in.count(); left > 0; left--) {
      kept.add(new Write(in.number(), in.number(), in.number()));
    }
  }
}
