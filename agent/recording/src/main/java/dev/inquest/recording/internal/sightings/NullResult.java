package dev.inquest.recording.internal.sightings;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.RecordedThread;
import dev.inquest.recording.internal.model.StackFrame;
import dev.inquest.recording.internal.model.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A null that native code gave to Java, with the stack that received it.
 *
 * @param method the call that returned it; null if it was read from an out-parameter
 */
public record NullResult(
    long time, RecordedThread thread, List<StackFrame> stack, @Nullable NativeMethod method) {
  /** The kind of its note, whose one value is the method's id, or 0. */
  public static final String KIND = "null-received";

  /** Those that were noted, and those that sampled calls show, oldest first. */
  public static List<NullResult> read(Recording recording) {
    List<NullResult> found = new ArrayList<>();
    for (Note note : recording.notes(KIND)) {
      if (note.values().size() == 1) {
        NativeMethod method = recording.method(note.values().get(0).intValue());
        found.add(new NullResult(note.time(), note.thread(), note.stack(), method));
      }
    }
    for (Call call : recording.calls()) {
      Value result = call.result();
      if (result != null && !call.stack().isEmpty() && mayBeNull(result)) {
        found.add(new NullResult(call.time(), call.thread(), call.stack(), call.method()));
      }
    }
    found.sort(Comparator.comparingLong(NullResult::time));
    return found;
  }

  /** Whether a value is null, or is a zero that may stand for it: JNI passes pointers as longs. */
  public static boolean mayBeNull(Value value) {
    return value.isNull() || (value.kind() == Kind.LONG && value.bits() == 0);
  }
}
