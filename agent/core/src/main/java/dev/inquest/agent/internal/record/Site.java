package dev.inquest.agent.internal.record;

import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A registered method's state while the process runs. */
final class Site {
  static final CallObserver[] UNOBSERVED = {};

  /** A method's calls get an exact time and a stack at this interval, after a first burst. */
  private static final long INTERVAL_NANOS = 50_000_000;

  private static final long BURST_NANOS = 32 * INTERVAL_NANOS;
  private static final long RARE_NANOS = 4 * INTERVAL_NANOS;

  final int id;
  final NativeMethod method;

  /** The kind of the parameter that starts at each word of a record. */
  final Kind[] kindAtWord;

  /** The word at which each parameter starts. */
  final int[] wordOfParameter;

  /**
   * Until this time calls take the fast path. Threads race on it, which costs a sample at worst.
   */
  long quietUntil = Long.MIN_VALUE;

  volatile CallObserver[] observers = UNOBSERVED;
  volatile boolean resolved;

  Site(int id, NativeMethod method) {
    this.id = id;
    this.method = method;
    List<Kind> parameters = method.parameters();
    wordOfParameter = new int[parameters.size()];
    kindAtWord = new Kind[2 * parameters.size()];
    int word = 0;
    for (int i = 0; i < wordOfParameter.length; i++) {
      wordOfParameter[i] = word;
      kindAtWord[word] = parameters.get(i);
      word += parameters.get(i).words();
    }
  }

  /** Charges one sampled call, and returns whether the method is called rarely. */
  boolean sample(long now) {
    long idle = now - BURST_NANOS;
    quietUntil = Math.max(quietUntil, idle) + INTERVAL_NANOS;
    return quietUntil <= idle + RARE_NANOS;
  }

  synchronized void retire(CallObserver observer) {
    List<CallObserver> rest = new ArrayList<>(Arrays.asList(observers));
    rest.remove(observer);
    observers = rest.isEmpty() ? UNOBSERVED : rest.toArray(UNOBSERVED);
  }
}
