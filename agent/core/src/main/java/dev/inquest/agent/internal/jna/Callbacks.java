package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.binding.Registry;
import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Members;
import dev.inquest.agent.internal.hook.Operand;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.agent.internal.record.Notes;
import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.sightings.DeadCallback;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Follows JNA's callbacks: their trampolines, their calls, and their collection. */
final class Callbacks {
  private static final int NOTES = 32;

  private final Services services;
  private final JnaValues values;

  /** The newest life of each trampoline's address. JNA may reuse one before its cleaning runs. */
  private final Map<Long, Collected> lives = new ConcurrentHashMap<>();

  private final Notes notes;
  private @Nullable Cleaner cleaner;

  Callbacks(Services services, JnaValues values) {
    this.services = services;
    this.values = values;
    this.notes = services.recorder().notes(NOTES);
  }

  /** The splice for {@code CallbackReference}. */
  Splice created() {
    return Splice.onExit("<init>(", new Created(), Operand.THIS, Operand.argument(0));
  }

  /** The splice for {@code DefaultCallbackProxy}. */
  Splice called() {
    return Splice.aroundCall(
        "callback(",
        "invokeCallback(",
        new Called(),
        Operand.field("callbackMethod"),
        Operand.field("this$0"));
  }

  /** A cleaner has a thread, which a process without callbacks is spared. */
  private synchronized Cleaner cleaner() {
    if (cleaner == null) {
      cleaner = Cleaner.create();
    }
    return cleaner;
  }

  private final class Created extends Probe {
    Created() {
      super(services.health());
    }

    @Override
    protected void see(@Nullable Object subject, Operands operands) {
      Object reference = operands.get(0);
      if (Members.get(Members.field(reference.getClass(), "cbstruct"), reference) == null) {
        return;
      }
      Object callback = operands.get(1);
      long address = values.address(Members.call(reference.getClass(), "getTrampoline", reference));
      services
          .resources()
          .created(ResourceKind.CALLBACK, address, 0, label(callback.getClass()), 0);
      Collected end = new Collected(address);
      lives.put(address, end);
      cleaner().register(callback, end);
    }

    private static String label(Class<?> type) {
      Class<?>[] interfaces = type.getInterfaces();
      boolean nameless = type.isHidden() || type.isAnonymousClass();
      return "a " + (nameless && interfaces.length > 0 ? interfaces[0] : type).getName();
    }
  }

  private final class Collected implements Runnable {
    private final long address;

    Collected(long address) {
      this.address = address;
    }

    @Override
    public void run() {
      if (lives.remove(address, this)) {
        services.resources().released(ResourceKind.CALLBACK, address);
      }
    }
  }

  private static final class Registered {
    final int id;
    final List<Kind> kinds;

    /** The collected callback of this type that was last noted. */
    long dead;

    Registered(int id, List<Kind> kinds) {
      this.id = id;
      this.kinds = kinds;
    }
  }

  private final class Called extends Probe {
    /** A callback's type has one method. */
    private final ClassValue<AtomicReference<Registered>> byType =
        new ClassValue<>() {
          @Override
          protected AtomicReference<Registered> computeValue(Class<?> type) {
            return new AtomicReference<>();
          }
        };

    Called() {
      super(services.health());
    }

    @Override
    protected @Nullable Object replace(@Nullable Object ignored, Operands operands) {
      Method method = (Method) operands.get(0);
      AtomicReference<Registered> known = byType.get(method.getDeclaringClass());
      Registered registered = known.get();
      if (registered == null) {
        registered = register(method, JnaCopy.holding(operands.get(1).getClass()));
        known.set(registered);
      }
      Reference<?> reference = (Reference<?>) operands.get(1);
      if (reference.refersTo(null)) {
        noteDead(registered, values.address(Members.read(reference, "trampoline")));
      }
      @Nullable Object[] arguments = (Object[]) operands.get(3);
      NativeCall call = NativeCall.begin(registered.id);
      for (int i = 0; i < registered.kinds.size(); i++) {
        values.add(call, registered.kinds.get(i), arguments[i], arguments[i]);
      }
      return call;
    }

    private void noteDead(Registered registered, long address) {
      if (registered.dead != address) {
        registered.dead = address;
        notes.write(DeadCallback.KIND, services.recorder().stacks().capture(), "", address);
      }
    }

    /** Strings arrive as pointers, and are converted later. */
    private Registered register(Method method, JnaCopy jna) {
      Object options =
          Members.invoke(
              Members.method(jna.type("Native"), "getLibraryOptions", Class.class),
              null,
              method.getDeclaringClass());
      JnaTypes types = jna.types(options instanceof Map<?, ?> map ? map : Map.of());
      Signature signature =
          new Signature(
              jna, types, List.of(method.getParameterTypes()), method.getReturnType(), -1);
      Signature.Subject subject =
          new Signature.Subject(Binding.Style.JNA_CALLBACK, method, "", "", 0);
      Binding binding = signature.describe(subject, 0, null);
      List<Kind> kinds = binding.parameters().stream().map(Registry::kind).toList();
      return new Registered(
          services
              .registry()
              .register(binding, subject.declaringClass(), signature.descriptor())
              .method(),
          kinds);
    }
  }
}
