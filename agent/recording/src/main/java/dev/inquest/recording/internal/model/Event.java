package dev.inquest.recording.internal.model;

import java.util.List;

/** Something that a thread did. */
public sealed interface Event permits Call, Note {

  /** Nanoseconds since the recording began. */
  long time();

  RecordedThread thread();

  /** The Java stack, innermost frame first, or empty if none was taken. */
  List<StackFrame> stack();
}
