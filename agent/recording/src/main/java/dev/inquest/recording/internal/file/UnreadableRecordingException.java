package dev.inquest.recording.internal.file;

import java.io.IOException;

/** A file is no recording, or one that this build cannot read. The message is for the user. */
public final class UnreadableRecordingException extends IOException {
  public UnreadableRecordingException(String message) {
    super(message);
  }
}
