package dev.inquest.agent.internal.binding;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.Notes;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.agent.internal.record.Recorder;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.sightings.LargestYet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes the stack of a call that passes a larger length or index than any before. Most calls have
 * no stack of their own, and the one that overruns a block seldom comes from the usual place.
 */
public final class LargeNumbers implements CallObserver.Factory {
  private static final int NOTES = 64;

  /** A method's first calls all have stacks. */
  private static final int FIRST_CALL = 24;

  /** After this many calls a method is left to the fast path. */
  private static final int LAST_CALL = 2048;

  private static final int MOST_NOTES_OF_A_METHOD = 4;

  private final Notes notes;

  public LargeNumbers(Recorder recorder) {
    this.notes = recorder.notes(NOTES);
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    List<Kind> kinds = method.parameters();
    for (int index = 1; method.boundary() != Boundary.CALLBACK && index < kinds.size(); index++) {
      if (isNumber(kinds.get(index)) && mayBeBlock(kinds.get(index - 1))) {
        return new Lengths(kinds);
      }
    }
    return null;
  }

  private static boolean isNumber(Kind kind) {
    return kind == Kind.INT || kind == Kind.LONG;
  }

  private static boolean mayBeBlock(Kind kind) {
    return kind == Kind.LONG || kind == Kind.POINTER || kind == Kind.BUFFER || kind == Kind.ARRAY;
  }

  /** Threads race on it, which costs a note at worst. */
  private final class Lengths implements CallObserver {
    private final List<Kind> kinds;
    private final long[] largest;
    private int calls;
    private int noted;

    Lengths(List<Kind> kinds) {
      this.kinds = kinds;
      largest = new long[kinds.size()];
    }

    @Override
    public @Nullable RuntimeException before(ObservedCall call) {
      for (int index = 1; index < largest.length; index++) {
        long number = isNumber(kinds.get(index)) ? call.argument(index) : 0;
        if (number > largest[index] && number <= Integer.MAX_VALUE) {
          // A loop that counts up is one caller, whose stack is known.
          if (calls >= FIRST_CALL && number > largest[index] + 1) {
            noted++;
            String name = call.method().name();
            notes.write(LargestYet.KIND, call.stack(), name, call.methodId(), index, number);
          }
          largest[index] = number;
        }
      }
      if (++calls >= LAST_CALL || noted >= MOST_NOTES_OF_A_METHOD) {
        call.retire(this);
      }
      return null;
    }
  }
}
