package dev.inquest.agent.internal.ffm;

import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.record.Origins;
import dev.inquest.agent.internal.record.Stacks;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the stacks on which descriptors and struct layouts were made. A program often declares
 * one in the method that is at fault, and links or allocates it in a helper.
 */
final class Declarations extends Probe {
  private static final int SLOTS = 4096;

  private final Stacks stacks;

  /**
   * By identity, since equal descriptors are made in many places. A collision forgets the older.
   */
  private final @Nullable Entry[] entries = new Entry[SLOTS];

  private record Entry(WeakReference<Object> key, int stack, boolean constant) {}

  Declarations(Services services) {
    super(services.health());
    this.stacks = services.recorder().stacks();
  }

  @Override
  protected void see(@Nullable Object declared, Operands operands) {
    List<StackTraceElement> frames = Stacks.frames(new Throwable());
    // The first frame is the factory's own.
    if (declared != null
        && frames.size() > 1
        && !Origins.isJdkModule(frames.get(1).getModuleName())) {
      Object key = key(declared);
      boolean constant = frames.get(1).getMethodName().equals("<clinit>");
      entries[slot(key)] = new Entry(new WeakReference<>(key), stacks.intern(frames), constant);
    }
  }

  /** The stack that made a struct layout, or else the current one. */
  int ofLayout(Object layout) {
    Entry entry = find(layout);
    return entry != null ? entry.stack() : stacks.capture();
  }

  /** The stack that made a descriptor. One kept in a constant may be shared, so its use counts. */
  int ofDescriptor(Object descriptor) {
    Entry entry = find(descriptor);
    return entry != null && !entry.constant() ? entry.stack() : stacks.capture();
  }

  private @Nullable Entry find(Object declared) {
    Object key = key(declared);
    Entry entry = entries[slot(key)];
    return entry != null && entry.key().refersTo(key) ? entry : null;
  }

  /** {@code withName} copies a layout, and the copy shares its list of members. */
  private static Object key(Object declared) {
    return Layouts.isStruct(declared) ? Layouts.members(declared) : declared;
  }

  private static int slot(Object key) {
    return System.identityHashCode(key) & (SLOTS - 1);
  }
}
