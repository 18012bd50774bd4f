package dev.inquest.agent.internal.record;

import dev.inquest.recording.internal.notes.NoteRing;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes one feature's notes, with the time and the thread. Never throws. */
public final class Notes {
  private final Recorder recorder;
  private final int slots;
  private volatile @Nullable NoteRing ring;
  private boolean noRoom;

  Notes(Recorder recorder, int slots) {
    this.recorder = recorder;
    this.slots = slots;
  }

  /**
   * Writes a note.
   *
   * @param stack an id from {@link Stacks}, or 0
   */
  public void write(String kind, int stack, String text, long... values) {
    try {
      NoteRing target = ring != null ? ring : createRing();
      if (target != null && recorder.health.isRecording()) {
        target.write(
            recorder.clock().now(), recorder.thread(), stack, recorder.name(kind), text, values);
      }
    } catch (StackOverflowError | OutOfMemoryError exhausted) {
      // The application is short of both, and a note is not worth the rest of the recording.
    } catch (Throwable failure) {
      recorder.health.fail(failure);
    }
  }

  private synchronized @Nullable NoteRing createRing() {
    if (ring == null && !noRoom) {
      try {
        ring = new NoteRing(recorder.file(), slots);
      } catch (IOException e) {
        noRoom = true;
        recorder.health.dropped("kinds of event had no room: " + e.getMessage());
      }
    }
    return ring;
  }
}
