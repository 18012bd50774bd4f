package dev.inquest.agent.internal.record;

import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.file.RecordingFile;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.model.ProcessFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A recorder in this JVM, with short ways to register and call methods. */
final class Rig {
  static final int BOUND = 48 * 1024 * 1024;

  final Recorder recorder;

  Rig(Path file) throws IOException {
    recorder =
        new Recorder(
            new RecordingFile(file, BOUND, 41),
            Map.of("java.version", "17.0.1", ProcessFacts.RUN, "r1"));
  }

  int register(String name, Kind result, Kind... parameters) {
    return recorder
        .methods()
        .register(
            new NativeMethod(
                Boundary.JNI,
                "app.Lib",
                name,
                "",
                true,
                List.of(parameters),
                result,
                null,
                null,
                Map.of()));
  }

  NativeCall enter(int method, long... arguments) {
    NativeCall call = recorder.begin(method);
    for (long argument : arguments) {
      call.argument(argument);
    }
    call.enter(null);
    return call;
  }

  Recording read() throws IOException {
    return Recording.read(recorder.file().path());
  }
}
