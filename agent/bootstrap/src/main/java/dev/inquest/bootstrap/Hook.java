package dev.inquest.bootstrap;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Code of the agent that patched JDK and JNA methods reach by number. */
public abstract class Hook {
  private static volatile Hook[] hooks = {};

  protected Hook() {}

  /** Gives a hook the number under which patched code fires it. */
  public static synchronized int add(Hook hook) {
    Hook[] more = Arrays.copyOf(hooks, hooks.length + 1);
    more[hooks.length] = hook;
    hooks = more;
    return more.length - 1;
  }

  /** Patched code calls the hook itself, so that each place has one receiver and is inlined. */
  public static Hook at(int id) {
    return hooks[id];
  }

  /**
   * Runs the hook, and never throws. Primitives are boxed.
   *
   * @param subject the argument or result that the hook may replace, or null
   * @return the subject or its replacement
   */
  public abstract @Nullable Object fire(@Nullable Object subject, @Nullable Object[] operands);
}
