package dev.inquest.recording.internal.model;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One call across the boundary.
 *
 * @param time when it began; unless {@code exactTime}, a lower bound that is some milliseconds
 *     early at most and still follows every exactly timed event before it
 * @param stack taken for the first calls of each method and sampled after that
 * @param depth how many calls on this thread it is nested in, through callbacks
 * @param arguments fewer than the method's parameters if they did not all fit in a record
 * @param result null unless it returned a value
 * @param exception the class that it threw or that guard mode refused it with
 */
public record Call(
    long time,
    boolean exactTime,
    RecordedThread thread,
    List<StackFrame> stack,
    NativeMethod method,
    int depth,
    List<Value> arguments,
    Outcome outcome,
    @Nullable Value result,
    @Nullable String exception)
    implements Event {

  /** How far a call got. Recordings store the ordinal plus one. */
  public enum Outcome {
    IN_FLIGHT,
    RETURNED,
    THREW,
    /** Guard mode threw before native code ran. */
    REFUSED
  }

  /** For example {@code org.rocksdb.RocksIterator.next0(0x7f3a5c001230)}. */
  public String display() {
    return arguments.stream()
        .map(Value::display)
        .collect(
            Collectors.joining(
                ", ",
                method.qualifiedName() + "(",
                arguments.size() < method.parameters().size() ? ", …)" : ")"));
  }
}
