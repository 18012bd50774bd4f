package dev.inquest.analyzer.internal.report;

import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.render.Block;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Event;
import dev.inquest.recording.internal.model.Loss;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.Value;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a recording's events as moments. */
final class Timelines {
  private static final int LAST_EVENTS = 120;
  private static final int EARLIER_USES = 20;

  private Timelines() {}

  /** An event in words, with the values by which it can be found. */
  record Entry(long time, String thread, String text, List<Long> values, boolean open) {
    Block.Moment moment(boolean marked) {
      return new Block.Moment(
          String.format(Locale.ROOT, "%.3f s", time / 1e9), thread, text, marked);
    }
  }

  /** Everything that was recorded, oldest first. */
  static List<Entry> entries(RecordedRun recording) {
    return recording.recording().events().stream().map(Timelines::entry).toList();
  }

  /** The last events, after earlier ones that involve the handle which the cause names. */
  static List<Block.Moment> ending(Analysis analysis) {
    RecordedRun recording = analysis.investigation().recording();
    if (recording == null) {
      return List.of();
    }
    Finding cause = analysis.verdict().cause();
    Long handle = cause == null ? null : cause.handle();
    Predicate<Entry> involved = entry -> handle != null && entry.values().contains(handle);
    List<Entry> all = entries(recording);
    int cut = Math.max(0, all.size() - LAST_EVENTS);
    List<Entry> earlier = all.subList(0, cut).stream().filter(involved.or(Entry::open)).toList();
    return Stream.concat(
            earlier.stream().skip(Math.max(0, earlier.size() - EARLIER_USES)),
            all.stream().skip(cut))
        .map(entry -> entry.moment(entry.open() || involved.test(entry)))
        .toList();
  }

  static String describe(Loss loss) {
    return "The recording lacks something ("
        + Words.label(loss.cause()).replace('-', ' ')
        + "): "
        + String.format(Locale.ROOT, "%,d ", loss.count())
        + loss.what()
        + ".";
  }

  private static Entry entry(Event event) {
    if (event instanceof Call call) {
      List<Long> values =
          Stream.concat(call.arguments().stream(), Stream.ofNullable(call.result()))
              .map(Value::bits)
              .toList();
      return new Entry(
          call.time(),
          call.thread().name(),
          call.display() + ending(call),
          values,
          call.outcome() == Call.Outcome.IN_FLIGHT);
    }
    Note note = (Note) event;
    String values =
        note.values().stream().map(value -> " " + Words.hex(value)).collect(Collectors.joining());
    return new Entry(
        note.time(),
        note.thread().name(),
        (note.kind() + ":" + values + " " + note.text()).strip(),
        note.values(),
        false);
  }

  private static String ending(Call call) {
    return switch (call.outcome()) {
      case IN_FLIGHT -> " never returned";
      case RETURNED -> call.result() == null ? "" : " = " + call.result().display();
      case THREW -> " threw " + call.exception();
      case REFUSED -> " refused by guard mode";
    };
  }
}
