package dev.inquest.agent.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Event;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.Loss;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.ProcessFacts;
import dev.inquest.recording.internal.model.StackFrame;
import dev.inquest.recording.internal.model.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
  private Rig rig;
  private int echo;

  @BeforeEach
  void startRecording(@TempDir Path folder) throws IOException {
    rig = new Rig(folder.resolve("test.rec"));
    echo = rig.register("echo", Kind.LONG, Kind.LONG);
  }

  @Test
  void recordsHowEachCallEnded() throws IOException {
    rig.enter(echo, 1).returned(-11);
    rig.enter(echo, 2).threw(new IllegalStateException());
    rig.enter(echo, 3);

    Recording recording = rig.read();
    assertThat(recording.calls())
        .extracting(Call::display, Call::outcome, Call::result, Call::exception)
        .containsExactly(
            tuple("app.Lib.echo(1)", Call.Outcome.RETURNED, new Value(Kind.LONG, -11, -1), null),
            tuple("app.Lib.echo(2)", Call.Outcome.THREW, null, "java.lang.IllegalStateException"),
            tuple("app.Lib.echo(3)", Call.Outcome.IN_FLIGHT, null, null));
    assertThat(recording.inFlightOn(rig.recorder.nativeThread())).hasSize(1);
    assertThat(recording.losses()).isEmpty();
    assertThat(recording.process())
        .extracting(
            ProcessFacts::pid, ProcessFacts::jdk, ProcessFacts::runId, ProcessFacts::cleanExit)
        .containsExactly(41L, 17, "r1", false);
  }

  @Test
  void reducesReferencesToSizesAndKeepsNoContents() throws IOException {
    int method =
        rig.register(
            "put",
            Kind.ARRAY,
            Kind.STRING,
            Kind.ARRAY,
            Kind.BUFFER,
            Kind.BUFFER,
            Kind.OBJECT,
            Kind.ARRAY);
    IntBuffer direct = ByteBuffer.allocateDirect(64).asIntBuffer();
    NativeCall call = rig.recorder.begin(method);
    Arrays.asList("top secret", new long[0], direct, null, this, null).forEach(call::reference);
    call.enter(null);
    call.returnedReference(new byte[7]);

    Call recorded = rig.read().calls().get(0);
    assertThat(recorded.display())
        .isEqualTo(
            "app.Lib.put(string[10], array[0], buffer 0x%x[64], null, object, null)",
            Jdk.address(direct));
    assertThat(recorded.result().size()).isEqualTo(7);
    assertThat(
            Files.readString(rig.recorder.file().path(), StandardCharsets.ISO_8859_1)
                .contains("top secret"))
        .isFalse();
  }

  @Test
  void keepsTheFirstArgumentsOfALongList() throws IOException {
    int wide =
        rig.register("wide", Kind.VOID, Collections.nCopies(128, Kind.INT).toArray(Kind[]::new));
    rig.enter(wide, LongStream.range(0, 128).toArray()).returned(0);
    rig.enter(echo, 5).returned(5);

    List<Call> calls = rig.read().calls();
    assertThat(calls.get(0).display()).endsWith("16, 17, …)");
    assertThat(calls.get(1).display()).isEqualTo("app.Lib.echo(5)");
  }

  @Test
  void aCallStaysInFlightWhileItsCallbacksWrapTheRing() throws IOException {
    int sort = rig.register("sort", Kind.VOID, Kind.LONG);
    NativeCall outer = rig.enter(sort, 7);
    NativeCall middle = rig.enter(sort, 8);
    repeatEcho(5000);

    assertThat(rig.read().inFlight())
        .extracting(Call::display, Call::depth)
        .containsExactly(tuple("app.Lib.sort(7)", 0), tuple("app.Lib.sort(8)", 1));

    middle.returned(0);
    outer.returned(0);
    assertThat(rig.read().inFlight()).isEmpty();
    assertThat(rig.read().losses()).extracting(Loss::cause).containsExactly(Loss.Cause.OVERWRITTEN);
  }

  @Test
  void aDeepRecursionUnwindsWithoutTouchingOtherCalls() throws IOException {
    ArrayDeque<NativeCall> stack = new ArrayDeque<>();
    for (int depth = 0; depth < 2000; depth++) {
      stack.push(rig.enter(echo, depth));
    }
    assertThat(rig.read().inFlight()).extracting(Call::depth).startsWith(0, 1).endsWith(1998, 1999);

    while (!stack.isEmpty()) {
      stack.pop().returned(stack.size());
    }
    Recording recording = rig.read();
    assertThat(recording.calls())
        .allSatisfy(call -> assertThat(call.result()).isEqualTo(call.arguments().get(0)));
    assertThat(recording.losses()).extracting(Loss::cause).containsExactly(Loss.Cause.OVERWRITTEN);
  }

  @Test
  void aRareCallOutlastsTheRingAndHasAStack() throws IOException {
    rig.enter(rig.register("close", Kind.VOID, Kind.LONG), 9).returned(0);
    repeatEcho(100_000);

    Recording recording = rig.read();
    Call first = recording.calls().get(0);
    assertThat(first.display()).isEqualTo("app.Lib.close(9)");
    assertThat(first.stack()).anyMatch(StackFrame::isJdk);
    assertThat(recording.losses())
        .containsExactly(new Loss(Loss.Cause.OVERWRITTEN, "earlier calls", 100_001 - 511));
  }

  @Test
  void aHotCallFollowsTheExactEventsOfOtherThreadsBeforeIt() throws Exception {
    repeatEcho(1000);
    Thread other =
        new Thread(() -> rig.recorder.notes(4).write("closed", 0, "db", 1, -2), "closer");
    other.start();
    other.join();
    rig.enter(echo, -1);

    List<Event> events = rig.read().events();
    assertThat(events.get(events.size() - 2))
        .isInstanceOfSatisfying(
            Note.class,
            note ->
                assertThat(List.of(note.thread().name(), note.text(), note.values()))
                    .containsExactly("closer", "db", List.of(1L, -2L)));
  }

  @Test
  void anObserverCanRefuseACallAndRetire() throws IOException {
    RuntimeException refusal = new IllegalStateException("released");
    List<Long> results = new ArrayList<>();
    CallObserver guard =
        new CallObserver() {
          @Override
          public RuntimeException before(ObservedCall call) {
            return call.argument(0) == 13 ? refusal : null;
          }

          @Override
          public void after(ObservedCall call) {
            results.add(call.result());
            call.retire(this);
          }
        };
    rig.recorder.methods().observe((id, method) -> guard);

    assertThatThrownBy(() -> rig.enter(echo, 13)).isSameAs(refusal);
    rig.enter(echo, 1).returned(10);
    rig.enter(echo, 13).returned(130);

    assertThat(results).containsExactly(10L);
    assertThat(rig.read().calls())
        .extracting(Call::outcome, Call::depth)
        .containsExactly(
            tuple(Call.Outcome.REFUSED, 0),
            tuple(Call.Outcome.RETURNED, 0),
            tuple(Call.Outcome.RETURNED, 0));
  }

  @Test
  void aFailureInsideTheAgentStopsTheRecordingAndNotTheCaller() throws IOException {
    CallObserver broken =
        new CallObserver() {
          @Override
          public RuntimeException before(ObservedCall call) {
            throw new AssertionError("a bug in the agent");
          }
        };
    rig.recorder.methods().observe((id, method) -> broken);

    rig.enter(echo, 1).returned(1);
    rig.enter(echo, 2).returned(2);

    Recording recording = rig.read();
    assertThat(recording.calls()).extracting(Call::outcome).containsExactly(Call.Outcome.RETURNED);
    assertThat(recording.losses()).extracting(Loss::cause).containsExactly(Loss.Cause.STOPPED);
    assertThat(recording.losses().get(0).what()).contains("a bug in the agent");
  }

  @Test
  void findsAValueInACallOfAnotherThread() throws InterruptedException {
    Semaphore entered = new Semaphore(0);
    Semaphore leave = new Semaphore(0);
    Thread other =
        new Thread(
            () -> {
              NativeCall call = rig.enter(echo, 0x7f00);
              entered.release();
              leave.acquireUninterruptibly();
              call.returned(0);
            });
    other.start();
    entered.acquire();
    rig.enter(echo, 0x7f01);

    assertThat(rig.recorder.otherThreadAtWorkOn(word -> word == 0x7f00)).isEqualTo(other.getId());
    assertThat(rig.recorder.otherThreadAtWorkOn(word -> word == 0x7f01)).isZero();
    leave.release();
    other.join();
    assertThat(rig.recorder.otherThreadAtWorkOn(word -> word == 0x7f00)).isZero();
  }

  @Test
  void findsAValueInTheLatestCallOfARunningThread() throws InterruptedException {
    CountDownLatch called = new CountDownLatch(1);
    AtomicBoolean stop = new AtomicBoolean();
    Thread other =
        new Thread(
            () -> {
              rig.enter(echo, 0x7f00).returned(0);
              called.countDown();
              while (!stop.get()) {
                Thread.onSpinWait();
              }
            });
    other.start();
    called.await();

    long found = rig.recorder.otherThreadAtWorkOn(word -> word == 0x7f00);

    stop.set(true);
    other.join();
    assertThat(found).isEqualTo(other.getId());
  }

  @Test
  void aThreadThatHasMadeNoCallIsAtWorkOnNothing() {
    rig.recorder.thread();

    assertThat(rig.recorder.otherThreadAtWorkOn(word -> true)).isZero();
  }

  @Test
  void anInterruptedThreadCanGrowTheFile() throws IOException {
    Thread.currentThread().interrupt();
    rig.enter(echo, 1).returned(1);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(rig.read().calls()).hasSize(1);
  }

  @Test
  void tellsTheRunningTestFromFinishedOnes() throws IOException {
    Notes marks = rig.recorder.notes(8);
    marks.write(Note.TEST_STARTED, 0, "a");
    marks.write(Note.TEST_FINISHED, 0, "a");
    marks.write(Note.TEST_STARTED, 0, "é".repeat(1000));

    assertThat(rig.read().runningTests())
        .singleElement()
        .satisfies(mark -> assertThat(mark.text()).matches("é{190,256}"));
  }

  @Test
  void theFastPathAllocatesNothing() {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    repeatEcho(1000);
    long before = threads.getCurrentThreadAllocatedBytes();
    repeatEcho(1_000_000);

    // No thread advances the clock here, so no call is sampled.
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
  }

  private void repeatEcho(int times) {
    for (int i = 0; i < times; i++) {
      NativeCall call = rig.recorder.begin(echo);
      call.argument(i);
      call.enter(null);
      call.returned(i);
    }
  }
}
