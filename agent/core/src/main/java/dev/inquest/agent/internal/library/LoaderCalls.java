package dev.inquest.agent.internal.library;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows an application that calls the system's loader itself, through any boundary. */
public final class LoaderCalls implements CallObserver.Factory {
  private static final Set<String> OPENS = Set.of("dlopen", "ndlopen");
  private static final Set<String> CLOSES = Set.of("dlclose", "ndlclose", "FreeLibrary");

  /** A native function of the application's own that is named so may call the loader. */
  private static final Set<String> CLOSING_WORDS = Set.of("close", "free", "release", "drop");

  private static final Set<String> LOADED_THINGS = Set.of("plugin", "library", "module", "driver");

  /** Each guess costs two readings of the memory map. */
  private static final int MOST_GUESSES = 32;

  private final LibraryLives lives;

  public LoaderCalls(LibraryLives lives) {
    this.lives = lives;
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    if (method.boundary() != Boundary.CALLBACK && mayUnload(method.name())) {
      return new PossibleClose();
    }
    if (method.parameters().isEmpty()) {
      return null;
    }
    return OPENS.contains(method.name())
        ? new Open()
        : CLOSES.contains(method.name()) ? new Close() : null;
  }

  private static boolean mayUnload(String method) {
    String name = method.toLowerCase(Locale.ROOT);
    return name.contains("unload")
        || (!CLOSES.contains(method) && hasAny(name, CLOSING_WORDS) && hasAny(name, LOADED_THINGS));
  }

  private static boolean hasAny(String name, Set<String> words) {
    for (String word : words) {
      if (name.contains(word)) {
        return true;
      }
    }
    return false;
  }

  /** Only the libraries that are gone after the call are noted. */
  private final class PossibleClose implements CallObserver {
    private int guesses;

    @Override
    public @Nullable RuntimeException before(ObservedCall call) {
      lives.closing(0);
      return null;
    }

    @Override
    public void after(ObservedCall call) {
      lives.closed();
      if (++guesses >= MOST_GUESSES) {
        call.retire(this);
      }
    }
  }

  private final class Open implements CallObserver {
    @Override
    public void after(ObservedCall call) {
      if (call.result() != 0) {
        lives.loaded(call.object(0) instanceof String path ? path : "", call.result());
      }
    }
  }

  private final class Close implements CallObserver {
    @Override
    public @Nullable RuntimeException before(ObservedCall call) {
      lives.closing(call.argument(0));
      return null;
    }

    @Override
    public void after(ObservedCall call) {
      lives.closed();
    }
  }
}
