package dev.inquest.agent.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Writes every kind of record from many threads until it is killed. Each record follows from its
 * first number, so a reader can tell a torn or invented one.
 */
final class BusyWriter {
  static final int THREADS = 8;

  private final Rig rig;
  private final int method;
  private final Notes notes;

  BusyWriter(Path file) throws IOException {
    rig = new Rig(file);
    method = rig.register("work", Kind.LONG, Kind.LONG, Kind.LONG, Kind.LONG, Kind.LONG, Kind.LONG);
    notes = rig.recorder.notes(64);
  }

  public static void main(String[] arguments) throws IOException {
    BusyWriter writer = new BusyWriter(Path.of(arguments[0]));
    writer.rig.recorder.start();
    writer.write(0, 1);
    System.out.println("writing");
    for (int i = 1; i <= THREADS; i++) {
      long first = (long) i << 40;
      new Thread(() -> writer.write(first, Long.MAX_VALUE), "writer").start();
    }
    // The end of the input means that the test has gone without killing this process.
    System.in.read();
    Runtime.getRuntime().halt(1);
  }

  void write(long first, long count) {
    for (long n = first; n - first < count; n++) {
      NativeCall outer = enter(n);
      if (n % 7 == 0) {
        enter(-n).returned(~-n);
      }
      if (n % 97 == 0) {
        notes.write("tick", 0, text(n), n, ~n);
      }
      if (n % 1009 == 0) {
        rig.register("bound" + n % 4000, Kind.VOID);
      }
      outer.returned(~n);
    }
  }

  /** Fails unless every event is one that {@link #write} wrote. */
  static void assertNothingInvented(Recording recording) {
    for (Call call : recording.calls()) {
      long n = call.arguments().get(0).bits();
      assertThat(call.method().name()).isEqualTo("work");
      assertThat(call.arguments().stream().mapToLong(Value::bits).toArray())
          .isEqualTo(arguments(n));
      assertThat(call.result())
          .isEqualTo(
              call.outcome() == Call.Outcome.IN_FLIGHT ? null : new Value(Kind.LONG, ~n, -1));
    }
    for (Note note : recording.notes("tick")) {
      long n = note.values().get(0);
      assertThat(note.values()).isEqualTo(List.of(n, ~n));
      assertThat(note.text()).isEqualTo(text(n));
    }
    assertThat(recording.methods()).allMatch(bound -> bound.name().matches("work|bound\\d+"));
  }

  private NativeCall enter(long n) {
    return rig.enter(method, arguments(n));
  }

  private static long[] arguments(long n) {
    return new long[] {n, n * 3, n ^ 0x5555, n + 1, n << 9};
  }

  private static String text(long n) {
    return Long.toHexString(n).repeat(1 + (int) (n % 20));
  }
}
