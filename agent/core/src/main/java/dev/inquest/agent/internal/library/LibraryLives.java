package dev.inquest.agent.internal.library;

import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.memory.Truncations;
import dev.inquest.agent.internal.record.MappedLibrary;
import dev.inquest.agent.internal.record.Notes;
import dev.inquest.agent.internal.record.Recorder;
import dev.inquest.recording.internal.sightings.Unloading;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Notes the loading and unloading of native libraries. Closing a library often unloads nothing, and
 * may unload others with it, so where there is a memory map it is compared before and after.
 */
public final class LibraryLives {
  private static final int NOTES = 128;
  private static final int MOST_OPEN = 4096;

  private final Recorder recorder;
  private final Truncations truncations;
  private final Notes notes;
  private final Map<Long, Load> loads = new ConcurrentHashMap<>();
  private final ThreadLocal<@Nullable Closing> closing = new ThreadLocal<>();

  private record Load(String path, int stack) {}

  private record Closing(Load load, int stack, @Nullable List<MappedLibrary> before) {}

  public LibraryLives(Recorder recorder, Truncations truncations) {
    this.recorder = recorder;
    this.truncations = truncations;
    this.notes = recorder.notes(NOTES);
  }

  public void loaded(String path, long handle) {
    int stack = recorder.stacks().capture();
    if (loads.size() < MOST_OPEN) {
      loads.put(handle, new Load(path, stack));
    }
    recorder.libraries().loaded(path);
    notes.write(Unloading.LOADED, stack, path);
    truncations.watch();
  }

  /** Goes before a library is closed, and {@link #closed} after, on the same thread. */
  public void closing(long handle) {
    Load load = loads.getOrDefault(handle, new Load("", 0));
    closing.set(new Closing(load, recorder.stacks().capture(), mapped()));
  }

  public void closed() {
    Closing close = closing.get();
    closing.remove();
    if (close == null) {
      return;
    }
    Load load = close.load();
    List<MappedLibrary> before = close.before();
    List<MappedLibrary> after = mapped();
    if (before == null || after == null) {
      notes.write(Unloading.KIND, close.stack(), load.path(), 0, 0, load.stack());
      return;
    }
    for (MappedLibrary library : before) {
      if (!after.contains(library)) {
        notes.write(
            Unloading.KIND,
            close.stack(),
            library.path(),
            library.start(),
            library.end(),
            load.stack());
      }
    }
  }

  /** A probe for before a close, whose operand is the library's handle. */
  public Probe closingProbe() {
    return new Probe(recorder.health()) {
      @Override
      protected void see(@Nullable Object subject, Operands operands) {
        closing(operands.number(0));
      }
    };
  }

  /** A probe for after a close. */
  public Probe closedProbe() {
    return new Probe(recorder.health()) {
      @Override
      protected void see(@Nullable Object subject, Operands operands) {
        closed();
      }
    };
  }

  private static @Nullable List<MappedLibrary> mapped() {
    try {
      return MappedLibrary.read();
    } catch (IOException | SecurityException noProc) {
      return null;
    }
  }
}
