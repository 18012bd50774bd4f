package dev.inquest.recording.internal.tracked;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lives of errors, oldest first. When it is full, lives with nothing to report go first. */
final class ErrorBook {
  static final int MAX_LIVES = 256;

  final List<ErrorLife> lives = new ArrayList<>();

  /** How many lives were let go of while they were still open or had something to report. */
  long forgotten;

  void apply(TrackedEvent event) {
    ErrorLife life = at(event.subject());
    switch (event.action()) {
      case CREATED -> begin(event, life);
      case RAISED -> raise(event, life);
      case TAKEN -> take(event, life);
      case BORROWED -> {
        if (life != null && life.end() != null) {
          lives.remove(life);
        }
      }
      default -> step(event, life);
    }
  }

  /** The latest life at an address. */
  @Nullable ErrorLife at(long address) {
    for (int i = lives.size() - 1; i >= 0 && address != 0; i--) {
      if (lives.get(i).address() == address) {
        return lives.get(i);
      }
    }
    return null;
  }

  void missEvents() {
    for (ErrorLife life : lives) {
      life.missEvents();
    }
    // An address that looks released may have been reused among the lost events.
    lives.removeIf(ErrorLife::uneventful);
  }

  private void begin(TrackedEvent event, @Nullable ErrorLife earlier) {
    // The address is in use again, so an earlier life there that looks open ended out of sight.
    if (earlier != null && earlier.end() == null && earlier.untakenRaise() == null) {
      lives.remove(earlier);
    }
    if (lives.size() == MAX_LIVES) {
      makeRoom();
    }
    lives.add(new ErrorLife(event));
  }

  private void makeRoom() {
    for (int i = 0; i < lives.size(); i++) {
      if (lives.get(i).uneventful()) {
        lives.remove(i);
        return;
      }
    }
    lives.remove(0);
    forgotten++;
  }

  private void raise(TrackedEvent event, @Nullable ErrorLife life) {
    ErrorLife parked = parkedOn(event.origin());
    if (parked != null && parked != life) {
      parked.overwrittenBy(event);
    }
    if (life == null) {
      begin(event, null);
    } else {
      life.add(event);
    }
  }

  private void take(TrackedEvent event, @Nullable ErrorLife life) {
    if (life != null && life.end() == null) {
      life.add(event);
      return;
    }
    ErrorLife parked = parkedOn(event.origin());
    if (parked != null && parked.address() == 0) {
      parked.add(event);
      // It is now the latest life at its address.
      lives.remove(parked);
      lives.add(parked);
    } else {
      begin(event, life);
    }
  }

  /** An object whose beginning was not seen has an unknown count, and is left alone. */
  private void step(TrackedEvent event, @Nullable ErrorLife life) {
    if (life == null || (event.action() == Action.USED && life.end() == null)) {
      return;
    }
    life.add(event);
    if (event.equals(life.end())) {
      for (ErrorLife other : lives) {
        other.noteEndOf(event);
      }
    }
  }

  private @Nullable ErrorLife parkedOn(Origin thread) {
    for (int i = lives.size() - 1; i >= 0; i--) {
      if (lives.get(i).inSlotOf(thread)) {
        return lives.get(i);
      }
    }
    return null;
  }
}
