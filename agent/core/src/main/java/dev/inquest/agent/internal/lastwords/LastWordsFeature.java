package dev.inquest.agent.internal.lastwords;

import dev.inquest.agent.internal.feature.Agent;
import dev.inquest.agent.internal.feature.Feature;
import dev.inquest.recording.internal.file.RecordingFile;
import dev.inquest.recording.internal.file.Region;
import dev.inquest.recording.internal.lastwords.LastWordsLayout;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads the library that records a death without a crash log. Where the jar has no build for the
 * platform, it does nothing. Regions that the library writes must have been added by now.
 */
public final class LastWordsFeature implements Feature {
  /** The first JDK that warns of {@code System.load} without native access. */
  private static final int RESTRICTED_FROM = 24;

  // The library's JNI_OnLoad reads these by name.
  static @Nullable ByteBuffer region;
  static long regionOffset;
  static boolean full;

  @Override
  public void install(Agent agent) throws IOException {
    String mode = agent.options().lastWords();
    byte[] library = mode.equals("off") ? null : BundledLibrary.read();
    if (library == null) {
      return;
    }
    RecordingFile file = agent.recorder().file();
    Region words = file.addRegion(LastWordsLayout.REGION, LastWordsLayout.SIZE);
    region = words.buffer();
    regionOffset = words.offset();
    full = mode.equals("full");
    // A container may have one writable folder only, and either may forbid executable mappings.
    Path beside = file.path().toAbsolutePath().resolveSibling("");
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    String name = BundledLibrary.fileName(String.valueOf(file.path().getFileName()));
    IOException failure = null;
    for (Path folder : List.of(beside, temporary)) {
      try {
        unpackAndLoad(library, folder.resolve(name), agent.instrumentation());
        return;
      } catch (IOException | ReflectiveOperationException | UnsatisfiedLinkError e) {
        Throwable cause = e.getCause() != null ? e.getCause() : e;
        failure = new IOException("the last-words library did not load: " + cause.getMessage(), e);
      }
    }
    throw failure;
  }

  private static void unpackAndLoad(byte[] library, Path copy, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    BundledLibrary.write(library, copy);
    try {
      load(copy.toString(), instrumentation);
    } finally {
      Files.delete(copy);
    }
  }

  /** Granting native access would grant it to the application too, and silence its warnings. */
  private static void load(String path, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    if (Runtime.version().feature() < RESTRICTED_FROM) {
      System.load(path);
      return;
    }
    instrumentation.redefineModule(
        Runtime.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of("java.lang", Set.of(LastWordsFeature.class.getModule())),
        Set.of(),
        Map.of());
    Method load = Runtime.class.getDeclaredMethod("load0", Class.class, String.class);
    load.setAccessible(true);
    load.invoke(Runtime.getRuntime(), LastWordsFeature.class, path);
  }
}
