package dev.inquest.agent.internal.binding;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.Methods;
import dev.inquest.agent.internal.record.Notes;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.agent.internal.record.Recorder;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.sightings.NullResult;
import org.jspecify.annotations.Nullable;

/** Notes the stack that receives a null pointer, which a later crash may be traced back to. */
public final class NullResults implements CallObserver.Factory {
  private static final int NOTES = 128;

  /** For some functions null is routine, so after a burst they get a stack at this interval. */
  private static final long INTERVAL_NANOS = 20_000_000;

  private static final long BURST_NANOS = 16 * INTERVAL_NANOS;
  private static final long LOWEST_ADDRESS = 1 << 16;

  private final Recorder recorder;
  private final Notes notes;
  private final Pace outParameters = new Pace();

  public NullResults(Recorder recorder) {
    this.recorder = recorder;
    this.notes = recorder.notes(NOTES);
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    Kind result = method.result();
    return method.boundary() != Boundary.CALLBACK && (result == Kind.POINTER || result == Kind.LONG)
        ? new Results(result == Kind.LONG)
        : null;
  }

  /** The application read null from where native code was to store a pointer. */
  public void readFromOutParameter() {
    if (outParameters.allows(recorder.clock().coarse())) {
      notes.write(NullResult.KIND, recorder.stacks().capture(), "", Methods.NONE);
    }
  }

  /** Threads race on it, which costs a sample at worst. */
  private static final class Pace {
    private long quietUntil = Long.MIN_VALUE;

    boolean allows(long now) {
      if (now < quietUntil) {
        return false;
      }
      quietUntil = Math.max(quietUntil, now - BURST_NANOS) + INTERVAL_NANOS;
      return true;
    }
  }

  private final class Results implements CallObserver {
    /** A {@code long} that is zero this often and never an address is no pointer. */
    private static final int MOST_ZEROS = 256;

    private final Pace pace = new Pace();
    private final boolean mayBeNumber;
    private int zeros;

    Results(boolean mayBeNumber) {
      this.mayBeNumber = mayBeNumber;
    }

    @Override
    public void after(ObservedCall call) {
      long result = call.result();
      if (result >= LOWEST_ADDRESS && result % Long.BYTES == 0) {
        zeros = 0;
      } else if (mayBeNumber && (result != 0 || ++zeros > MOST_ZEROS)) {
        call.retire(this);
      } else if (result == 0 && call.thrown() == null && pace.allows(call.time())) {
        notes.write(NullResult.KIND, call.stack(), call.method().name(), call.methodId());
      }
    }
  }
}
