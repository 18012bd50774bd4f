package dev.inquest.agent.internal.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;

/** Virtual threads, which the JDK that the agent is compiled against does not have. */
public final class VirtualThreads {
  private VirtualThreads() {}

  /** Whether a thread runs on a carrier. */
  public static boolean isVirtual(Thread thread) {
    // The name is interned, so the comparison is usually one of identity or of length.
    return thread.getClass().getName().equals("java.lang.VirtualThread");
  }

  /** The platform thread under the current virtual thread. */
  public static Thread currentCarrier() {
    try {
      return (Thread) Carrier.CURRENT.invokeExact();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Carrier {
    static final MethodHandle CURRENT = find();

    private static MethodHandle find() {
      try {
        return MethodHandles.lookup()
            .findVirtual(
                JavaLangAccess.class, "currentCarrierThread", MethodType.methodType(Thread.class))
            .bindTo(SharedSecrets.getJavaLangAccess());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("this JDK does not tell a virtual thread's carrier", e);
      }
    }
  }
}
