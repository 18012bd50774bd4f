package dev.inquest.recording.internal.tracked;

import dev.inquest.recording.internal.Recording;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The errors, counters and dispatches of a recording, from profiles and from inquest.h.
 *
 * @param errors oldest first; an address may have several lives
 * @param dispatches the latest from each site to each callee, oldest first
 * @param recent the newest events, oldest first
 * @param lostEvents how many events came too fast to be added up, or were damaged
 * @param forgottenErrors how many errors that were still open no longer fitted
 * @param takesWatched whether a take would have been recorded, so that a missing one means
 *     something
 */
public record Tracked(
    List<ErrorLife> errors,
    List<IdCounter> counters,
    List<TrackedEvent> dispatches,
    List<TrackedEvent> recent,
    long lostEvents,
    long forgottenErrors,
    boolean takesWatched) {
  public static final Tracked NONE =
      new Tracked(List.of(), List.of(), List.of(), List.of(), 0, 0, false);

  private static final Set<Action> BOOKKEEPING =
      Set.of(Action.CALLED, Action.DECLARED, Action.TAKES_DECLARED);

  public static Tracked read(Recording recording) {
    List<ByteBuffer> rings = recording.regions(EventRing.REGION);
    if (rings.isEmpty()) {
      return NONE;
    }
    List<ByteBuffer> saved = recording.regions(Checkpoints.REGION);
    Ledger ledger = saved.isEmpty() ? new Ledger() : Checkpoints.load(saved.get(0));
    EventRing ring = new EventRing(rings.get(0));
    List<TrackedEvent> events = ring.readAll();
    events.sort(Comparator.comparingLong(TrackedEvent::sequence));
    long unsaved = ledger.next;
    ledger.absorb(events.stream().filter(event -> event.sequence() >= unsaved).toList());
    if (rings.get(0).limit() >= Long.BYTES) {
      ledger.skipTo(ring.begun());
    }
    return new Tracked(
        List.copyOf(ledger.errors.lives),
        List.copyOf(ledger.counters.values()),
        List.copyOf(ledger.dispatches.values()),
        Ledger.withCallers(events).stream()
            .filter(event -> !BOOKKEEPING.contains(event.action()))
            .toList(),
        ledger.lost,
        ledger.errors.forgotten,
        ledger.takesWatched);
  }
}
