package dev.inquest.recording.internal.sightings;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Note;
import java.util.List;

/**
 * Java code made a file shorter, by truncating it or by opening it to be rewritten.
 *
 * @param path the real path, with links resolved
 * @param before its size in bytes until then
 */
public record Truncation(Note note, String path, long before, long after) {
  /** The kind of its note, whose text is the path and whose values are the two sizes. */
  public static final String KIND = "file-truncated";

  /** Oldest first. */
  public static List<Truncation> read(Recording recording) {
    return recording.notes(KIND).stream()
        .filter(note -> note.values().size() == 2)
        .map(note -> new Truncation(note, note.text(), note.values().get(0), note.values().get(1)))
        .toList();
  }
}
