package dev.inquest.recording.internal.sightings;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.StackFrame;
import java.util.ArrayList;
import java.util.List;

/**
 * A library was closed, or left memory with one that was. One that is still open elsewhere stays.
 *
 * @param start its lowest address, or 0 if unknown
 * @param end the address after the highest, or 0 if unknown
 * @param loadStack the stack that loaded it, or empty
 */
public record Unloading(Note note, String path, long start, long end, List<StackFrame> loadStack) {
  /** The kind of its note, whose text is the path and whose values are start, end and stack id. */
  public static final String KIND = "library-closed";

  /** The kind of the note for a load, whose text is the path. */
  public static final String LOADED = "library-loaded";

  /** Oldest first. */
  public static List<Unloading> read(Recording recording) {
    List<Unloading> found = new ArrayList<>();
    for (Note note : recording.notes(KIND)) {
      List<Long> values = note.values();
      if (values.size() == 3) {
        List<StackFrame> loadStack = recording.stack(values.get(2).intValue());
        found.add(new Unloading(note, note.text(), values.get(0), values.get(1), loadStack));
      }
    }
    return found;
  }

  public boolean contains(long address) {
    return Long.compareUnsigned(address - start, end - start) < 0;
  }
}
