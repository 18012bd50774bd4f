package dev.inquest.recording.internal.sightings;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Note;
import java.util.List;

/**
 * Native code called a JNA callback whose Java object had been collected. JNA silently returns
 * zero.
 *
 * @param address the callback's trampoline
 */
public record DeadCallback(Note note, long address) {
  /** The kind of its note, whose one value is the address. */
  public static final String KIND = "collected-callback-called";

  /** The first such call of each callback, oldest first. */
  public static List<DeadCallback> read(Recording recording) {
    return recording.notes(KIND).stream()
        .filter(note -> note.values().size() == 1)
        .map(note -> new DeadCallback(note, note.values().get(0)))
        .toList();
  }
}
