package dev.inquest.benchmarks.internal.work;

import jdk.jfr.Event;
import jdk.jfr.StackTrace;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One JNI call, for JMH. */
@State(Scope.Thread)
public class NoopBenchmark {
  private long value = 0x7f00_1234_5678L;

  /** What recording a call with the JDK's own recorder would take. */
  @StackTrace(false)
  static final class CallEvent extends Event {
    long argument;
    long result;
  }

  @Benchmark
  public long call() {
    return Noop.call(value++);
  }

  @Benchmark
  public long callInJfrEvent() {
    CallEvent event = new CallEvent();
    event.begin();
    event.argument = value++;
    event.result = Noop.call(event.argument);
    event.commit();
    return event.argument + event.result;
  }
}
