package dev.inquest.recording.internal.model;

import java.util.List;

/**
 * An event that is not a call: a test's mark, a log line, or whatever a feature writes.
 *
 * @param kind what happened; it defines what the values and the text mean
 */
public record Note(
    long time,
    RecordedThread thread,
    List<StackFrame> stack,
    String kind,
    List<Long> values,
    String text)
    implements Event {

  /** A test began. The text is its name. */
  public static final String TEST_STARTED = "test-started";

  /** A test ended. The text is its name. */
  public static final String TEST_FINISHED = "test-finished";

  /** The application logged the text. */
  public static final String LOG = "log";
}
