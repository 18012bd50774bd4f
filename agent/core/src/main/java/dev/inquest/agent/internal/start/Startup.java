package dev.inquest.agent.internal.start;

import dev.inquest.agent.internal.folder.RecordingFolder;
import dev.inquest.agent.internal.options.AgentOptions;
import dev.inquest.agent.internal.record.Health;
import dev.inquest.recording.internal.file.RecordingFile;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent inside its private loader. It prepares the JVM for the agent's other classes, so
 * it must load without them.
 */
public final class Startup {
  private Startup() {}

  /** Returns whether the agent has taken its place in this JVM, so that no other copy can. */
  public static boolean start(
      @Nullable String text, Instrumentation instrumentation, File jar, boolean late)
      throws IOException {
    Preloader.begin();
    AgentOptions options;
    RecordingFile file;
    try {
      options = AgentOptions.parse(text);
      file = RecordingFolder.createRecording(options);
    } catch (IllegalArgumentException | IOException e) {
      Health.say("not recording: " + e.getMessage());
      return false;
    }
    exportInternals(instrumentation);
    HookClasses.define(jar);
    Installation.install(options, file, instrumentation, late);
    return true;
  }

  private static void exportInternals(Instrumentation instrumentation) {
    Set<Module> agent = Set.of(Startup.class.getModule());
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of("jdk.internal.misc", agent, "jdk.internal.access", agent),
        Map.of(),
        Set.of(),
        Map.of());
  }
}
