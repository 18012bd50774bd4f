package dev.inquest.agent.internal.library;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows an application that calls the system's loader itself, through any boundary. */
public final class LoaderCalls implements CallObserver.Factory {
  private static final Set<String> OPENS = Set.of("dlopen", "ndlopen");
  private static final Set<String> CLOSES = Set.of("dlclose", "ndlclose", "FreeLibrary");

  private final LibraryLives lives;

  public LoaderCalls(LibraryLives lives) {
    this.lives = lives;
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    if (method.parameters().isEmpty()) {
      return null;
    }
    return OPENS.contains(method.name())
        ? new Open()
        : CLOSES.contains(method.name()) ? new Close() : null;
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
