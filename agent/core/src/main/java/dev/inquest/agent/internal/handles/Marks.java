package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.Recorder;
import dev.inquest.agent.internal.record.Stacks;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Mark;
import dev.inquest.recording.internal.resources.ResourceTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Says who did something to a resource: the thread, the time, and the stack if it is affordable.
 */
final class Marks {
  private static final int CREATION = -1;
  private static final int KEEPING = -2;
  private static final int SECOND_RELEASE = -3;

  /** Ages below about 16 ms are alike, since the coarse clock cannot tell them apart. */
  private static final int YOUNG_SHIFT = 24;

  private static final int MAX_REMEMBERED_STACKS = 2048;

  private final Recorder recorder;
  private final ResourceTable table;
  private final boolean guarding;
  private final StackBudget budget = new StackBudget();
  private final Map<Integer, List<StackTraceElement>> releaseStacks = new ConcurrentHashMap<>();

  Marks(Recorder recorder, ResourceTable table, boolean guarding) {
    this.table = table;
    this.recorder = recorder;
    this.guarding = guarding;
  }

  /**
   * The mark of a creation.
   *
   * @param source the creating method's id, or a negative number for each other kind of creator
   */
  Mark creation(int source, long size, long owner) {
    return mark(source, StackBudget.key(source, CREATION, magnitude(size)), owner);
  }

  Mark keeping(int method, long keeper) {
    return mark(method, StackBudget.key(method, KEEPING, 0), keeper);
  }

  /** The mark of a release, which names another thread that is at work on the resource. */
  Mark release(int source, long address, Entry entry) {
    long thread = recorder.thread();
    int key = releaseKey(source, entry, thread);
    long start = now();
    if (!guarding && !budget.allows(key, thread, start)) {
      return skipped(source, key, thread, 0);
    }
    int stack = guarding ? rememberStack() : recorder.stacks().capture();
    long busy = recorder.otherThreadAtWorkOn(new Dependents(table, address));
    Mark earlier = entry.released();
    long user = busy != 0 ? busy : earlier != null ? earlier.other() : 0;
    return taken(source, key, thread, stack, user, start);
  }

  /** In guard mode, the frames of a release. */
  List<StackTraceElement> framesOf(Mark release) {
    return releaseStacks.getOrDefault(release.stack(), List.of());
  }

  private int releaseKey(int source, Entry entry, long thread) {
    Mark created = entry.created();
    if (created == null || !entry.isLive()) {
      return StackBudget.key(source, SECOND_RELEASE, 0);
    }
    long age = Math.max(0, recorder.clock().coarse() - created.time());
    int how = 2 * magnitude(age >> YOUNG_SHIFT) + (created.thread() == thread ? 0 : 1);
    return StackBudget.key(source, Math.abs(created.stack()), how);
  }

  private Mark mark(int source, int key, long other) {
    long thread = recorder.thread();
    long start = now();
    return budget.allows(key, thread, start)
        ? taken(source, key, thread, recorder.stacks().capture(), other, start)
        : skipped(source, key, thread, other);
  }

  private Mark taken(int source, int key, long thread, int stack, long other, long start) {
    long time = recorder.clock().now();
    budget.took(key, stack, thread, time - start);
    return new Mark(time, thread, Math.max(0, source), stack, other);
  }

  private Mark skipped(int source, int key, long thread, long other) {
    long time = recorder.clock().coarse();
    return new Mark(time, thread, Math.max(0, source), -budget.typical(key), other);
  }

  private int rememberStack() {
    List<StackTraceElement> frames = Stacks.frames(new Throwable());
    int stack = recorder.stacks().intern(frames);
    if (stack != 0 && releaseStacks.size() < MAX_REMEMBERED_STACKS) {
      releaseStacks.putIfAbsent(stack, frames);
    }
    return stack;
  }

  /** The exact time, without publishing it to every other thread as the clock does. */
  private long now() {
    return System.nanoTime() - recorder.clock().origin();
  }

  /** The logarithm to base 4. */
  private static int magnitude(long value) {
    return (Long.SIZE - Long.numberOfLeadingZeros(value) + 1) / 2;
  }
}
