package dev.inquest.recording.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.Bindings;
import dev.inquest.recording.internal.lastwords.Ending;
import dev.inquest.recording.internal.lastwords.LastWordsReader;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Loss;
import dev.inquest.recording.internal.model.Note;
import dev.inquest.recording.internal.model.ProcessFacts;
import dev.inquest.recording.internal.model.StackFrame;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.resources.Resources;
import dev.inquest.recording.internal.tracked.IdCounter;
import dev.inquest.recording.internal.tracked.Tracked;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A recording of format 1, made by testdata/recordings/Shop.java, must stay readable for good. */
class GoldenRecordingTest {
  private static Recording recording;

  @BeforeAll
  static void read() throws IOException {
    Path file = Needs.checkout().resolve("testdata/recordings/format-1.rec.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      recording = Recording.read(in.readAllBytes());
    }
  }

  @Test
  void theProcess() {
    ProcessFacts process = recording.process();

    assertThat(process)
        .extracting(
            ProcessFacts::runId, ProcessFacts::main, ProcessFacts::jdk, ProcessFacts::cleanExit)
        .containsExactly("golden", "Shop", 17, false);
    assertThat(process.classPath()).containsExactly(".", "runtime.jar", "jna.jar");
    assertThat(recording.libraries())
        .anyMatch(
            library ->
                library.path().equals("/tmp/shop/libref.so") && library.buildId().length() == 40);
    assertThat(recording.losses())
        .containsExactly(new Loss(Loss.Cause.OVERWRITTEN, "earlier calls", 3492));
  }

  @Test
  void callsAndNotes() {
    assertThat(recording.calls())
        .extracting(call -> call.method().name())
        .startsWith("ref_init", "ref_tree_create")
        .endsWith("ref_tree_destroy", "strlen", "abort");
    assertThat(recording.inFlight())
        .singleElement()
        .satisfies(
            call -> {
              assertThat(call.thread().name()).isEqualTo("main");
              assertThat(call.stack())
                  .endsWith(new StackFrame("Shop", "main", "Shop.java", 32, "/tmp/shop/"));
            });
    assertThat(recording.runningTests()).extracting(Note::text).containsExactly("ShopTest.closes");
    assertThat(recording.logLines()).extracting(Note::text).containsExactly("closing the café");
  }

  @Test
  void resourcesAndBindings() {
    Call strlen = recording.calls().get(recording.calls().size() - 2);

    assertThat(strlen.result().bits()).isEqualTo(4);
    assertThat(Resources.read(recording).at(strlen.arguments().get(0).bits()))
        .extracting(
            memory -> memory.kind(), memory -> memory.size(), memory -> memory.released() != null)
        .containsExactly(tuple(ResourceKind.JNA_MEMORY, 24L, true));
    assertThat(Bindings.read(recording).all())
        .extracting(Binding::symbol)
        .containsExactly("strlen", "abort");
  }

  @Test
  void counters() {
    assertThat(Tracked.read(recording).counters())
        .extracting(IdCounter::name, IdCounter::limit, counter -> counter.now().call())
        .containsExactly(tuple("node-id", 2048L, 2000L), tuple("tree-id", 512L, 2000L));
  }

  @Test
  void lastWords() {
    Ending ending = LastWordsReader.read(recording).ending();

    assertThat(ending.trigger())
        .isInstanceOfSatisfying(
            Ending.Signal.class, signal -> assertThat(signal.name()).isEqualTo("SIGABRT"));
    assertThat(recording.inFlightOn(ending.thread().id())).hasSize(1);
  }
}
