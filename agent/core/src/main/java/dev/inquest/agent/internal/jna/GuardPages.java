package dev.inquest.agent.internal.jna;

import static dev.inquest.agent.internal.hook.Operand.argument;

import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Members;
import dev.inquest.agent.internal.hook.Operand;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.recording.internal.resources.ResourceKind;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts an inaccessible page behind each JNA {@code Memory}, so that an overrun faults in the call
 * that makes it. The block is cut from a larger one, and keeps {@code malloc}'s alignment.
 */
final class GuardPages {
  private static final long ALIGNMENT = 16;

  /** A whole number of pages on x86-64 and on Apple silicon. */
  private static final long PAGE = 16 * 1024;

  private static final int PROT_NONE = 0;
  private static final int PROT_READ_WRITE = 3;

  /** Each guard splits a mapping in three, and Linux allows a process 65,530 by default. */
  private static final int MOST_GUARDS = 16 * 1024;

  private final Services services;

  private final Map<Long, Guarded> guarded = new ConcurrentHashMap<>();

  private record Guarded(long base, long guard, Protector protector) {}

  /**
   * The C library's {@code mprotect}, called through JNA below the point where calls are recorded.
   */
  private record Protector(Object function, Method invoke) {
    static Protector of(JnaCopy jna) {
      Class<?> type = jna.type("Function");
      Method lookup = Members.method(type, "getFunction", String.class, String.class);
      Method invoke = Members.declared(type, "invoke", Object[].class, Class.class, boolean.class);
      invoke.setAccessible(true);
      return new Protector(
          Objects.requireNonNull(Members.invoke(lookup, null, "c", "mprotect")), invoke);
    }

    boolean protect(long address, long length, int access) {
      Object[] arguments = {address, length, access};
      return Integer.valueOf(0)
          .equals(Members.invoke(invoke, function, arguments, int.class, false));
    }
  }

  private final ClassValue<Protector> protectors =
      new ClassValue<>() {
        @Override
        protected Protector computeValue(Class<?> memory) {
          return Protector.of(JnaCopy.holding(memory));
        }
      };

  GuardPages(Services services) {
    this.services = services;
  }

  /** The splices for {@code Memory}. */
  List<Splice> splices() {
    return List.of(
        Splice.onArgument("malloc(J)", 0, new Enlarge()),
        Splice.onExit("malloc(J)", new Protect(), argument(0), Operand.OWN_CLASS),
        Splice.onArgument("free(J)", 0, new Restore()));
  }

  private static long slack() {
    return 2 * PAGE + ALIGNMENT;
  }

  /** A block that was moved must be moved back, whatever has become of the recording. */
  private abstract class Always extends Probe {
    Always() {
      super(services.health());
    }

    @Override
    protected boolean isActive() {
      return true;
    }
  }

  private final class Enlarge extends Always {
    @Override
    protected Object replace(@Nullable Object size, Operands operands) {
      return Operands.number(size) + slack();
    }
  }

  private final class Protect extends Always {
    @Override
    protected @Nullable Object replace(@Nullable Object allocated, Operands operands) {
      long base = Operands.number(allocated);
      long size = (operands.number(0) - slack() + ALIGNMENT - 1) & -ALIGNMENT;
      long guard = (base + size + PAGE - 1) & -PAGE;
      Protector protector = protectors.get((Class<?>) operands.get(1));
      if (base == 0
          || guarded.size() >= MOST_GUARDS
          || !protector.protect(guard, PAGE, PROT_NONE)) {
        services.health().dropped("JNA blocks went without a guard page");
        return allocated;
      }
      guarded.put(guard - size, new Guarded(base, guard, protector));
      return guard - size;
    }
  }

  private final class Restore extends Always {
    @Override
    protected @Nullable Object replace(@Nullable Object address, Operands operands) {
      Guarded block = guarded.remove(Operands.number(address));
      if (block == null) {
        return address;
      }
      services.resources().released(ResourceKind.JNA_MEMORY, Operands.number(address));
      block.protector().protect(block.guard(), PAGE, PROT_READ_WRITE);
      return block.base();
    }
  }
}
