package dev.inquest.recording.internal.tracked;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened to an error, a counter or a function pointer. {@link Action} says what
 * the numbers mean. events.c writes the same fields in the same order.
 *
 * @param sequence its place among all such events of the process, from 0
 * @param time nanoseconds since the recording began
 * @param limit the counter's limit, or 0
 * @param name the error's kind, the counter's name or the function pointer's
 * @param prints of a new error, a {@link #print} of each of its first words
 */
public record TrackedEvent(
    long sequence,
    Action action,
    long time,
    long subject,
    long operand,
    long value,
    long limit,
    String name,
    String text,
    Origin origin,
    List<Integer> prints) {
  /** The most bytes that are kept of a name. */
  public static final int MAX_NAME = 48;

  private static final int MAX_TEXT = 80;
  private static final Action[] ACTIONS = Action.values();

  /**
   * A 21-bit hash of a word. It shows whether an object held a given value, and does not put the
   * object's contents in the recording.
   */
  public static int print(long word) {
    return (int) (word * 0x9e3779b97f4a7c15L >>> 43);
  }

  /** The event for a timeline, such as {@code slot 53 to 105 allocated in grow}. */
  public String display() {
    String verb = action.name().toLowerCase(Locale.ROOT);
    String what =
        switch (action) {
          case ALLOCATED, RETURNED -> ids() + " " + verb;
          case INDEXED -> ids() + " used past the limit";
          case STORED ->
              "%s %s is past the limit: 0x%x stored at 0x%x"
                  .formatted(name, subject, value, operand);
          case RESET, DECLARED -> name + " " + verb;
          case DISPATCHED -> "0x%x called through %s".formatted(subject, name);
          case CHAINED -> "error 0x%x made the cause of 0x%x".formatted(subject, operand);
          default -> ("error 0x%x %s %s".formatted(subject, verb, name)).strip();
        };
    return origin.isNative()
        ? what + " in " + origin.function() + " (" + origin.file() + ":" + origin.line() + ")"
        : what;
  }

  private String ids() {
    if (subject < 0) {
      return operand + " of " + name;
    }
    return name + " " + subject + (operand > 1 ? " to " + (subject + operand - 1) : "");
  }

  TrackedEvent under(Origin call) {
    return new TrackedEvent(
        sequence,
        action,
        time,
        subject,
        operand,
        value,
        limit,
        name,
        text,
        origin.under(call),
        prints);
  }

  void write(Payload out) {
    out.number(action.ordinal() + 1).number(sequence).number(time);
    out.number(subject).number(operand).number(value).number(limit);
    out.text(name, MAX_NAME).text(text, MAX_TEXT);
    origin.write(out);
    out.number(prints.size());
    for (int print : prints) {
      out.number(print);
    }
  }

  static void write(@Nullable TrackedEvent event, Payload out) {
    if (event == null) {
      out.number(0);
    } else {
      event.write(out);
    }
  }

  /** Null where none was written, or where its action is from a newer header. */
  static @Nullable TrackedEvent read(Fields in) {
    long action = in.number();
    if (action < 1 || action > ACTIONS.length) {
      return null;
    }
    return new TrackedEvent(
        in.number(),
        ACTIONS[(int) action - 1],
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.text(),
        in.text(),
        Origin.read(in),
        readPrints(in));
  }

  private static List<Integer> readPrints(Fields in) {
    List<Integer> prints = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      prints.add(in.integer());
    }
    return List.copyOf(prints);
  }
}
