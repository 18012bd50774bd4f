package dev.inquest.recording.internal.sightings;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.StackFrame;
import java.util.List;

/** The stack of a call that passed a larger number than any call of its method before. */
public final class LargestYet {
  /**
   * The kind of its note, whose values are the method's id, the argument's index and the number.
   */
  public static final String KIND = "largest-yet";

  private LargestYet() {}

  /** The stack that first passed one of a call's numbers; empty if none was noted. */
  public static List<StackFrame> stackOf(Recording recording, Call call) {
    return recording.notes(KIND).stream()
        .filter(note -> note.values().size() == 3 && isAbout(recording, note, call))
        .map(Note::stack)
        .findFirst()
        .orElse(List.of());
  }

  private static boolean isAbout(Recording recording, Note note, Call call) {
    int index = note.values().get(1).intValue();
    return note.thread().id() == call.thread().id()
        && call.method().equals(recording.method(note.values().get(0).intValue()))
        && index >= 0
        && index < call.arguments().size()
        && call.arguments().get(index).bits() == note.values().get(2);
  }
}
