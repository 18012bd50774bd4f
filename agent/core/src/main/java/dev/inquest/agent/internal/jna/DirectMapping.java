package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.binding.Formats;
import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Members;
import dev.inquest.agent.internal.hook.Operand;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Direct mapping binds {@code native} methods, which the JNI boundary has already wrapped and
 * renamed. This shows JNA each method as it was declared, and tells the recording what it is.
 */
final class DirectMapping implements CallObserver.Factory {
  /** How often one method's format is written again before it is given up as too changeable. */
  private static final int MOST_FORMATS = 64;

  private static final int METHOD_TO_REGISTER = 9;

  private final Services services;
  private final JnaValues values;
  private final Map<Integer, Binding> formatted = new ConcurrentHashMap<>();

  DirectMapping(Services services, JnaValues values) {
    this.services = services;
    this.values = values;
  }

  /** JNA hands this method on to type converters. It binds by the name, which stays as it is. */
  Splice inNative() {
    return Splice.onArgument("registerMethod(", METHOD_TO_REGISTER, new AsDeclared());
  }

  List<Splice> inLibrary() {
    String lookup = "getFunction(Ljava/lang/String;Ljava/lang/reflect/Method;)";
    Probe declared = new AsDeclared();
    return List.of(
        Splice.onArgument(lookup, 0, declared),
        Splice.onArgument(lookup, 1, declared),
        Splice.onExit(lookup, new Bound(), Operand.argument(1), Operand.field("options")));
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    Binding binding = formatted.remove(id);
    return binding == null ? null : new Formatted(binding);
  }

  private final class AsDeclared extends Probe {
    AsDeclared() {
      super(services.health());
    }

    /** The methods stay renamed after recording has stopped. */
    @Override
    protected boolean isActive() {
      return true;
    }

    @Override
    protected @Nullable Object replace(@Nullable Object subject, Operands operands) {
      if (subject instanceof String name && name.startsWith(NativeMethod.PREFIX)) {
        return name.substring(NativeMethod.PREFIX.length());
      }
      if (subject instanceof Method method && method.getName().startsWith(NativeMethod.PREFIX)) {
        String name = method.getName().substring(NativeMethod.PREFIX.length());
        return Members.declared(method.getDeclaringClass(), name, method.getParameterTypes());
      }
      return subject;
    }
  }

  private final class Bound extends Probe {
    Bound() {
      super(services.health());
    }

    @Override
    protected void see(@Nullable Object function, Operands operands) {
      Method method = (Method) operands.get(0);
      if (function == null || method.getDeclaringClass().isInterface()) {
        return;
      }
      JnaCopy jna = JnaCopy.holding(function.getClass());
      Signature signature =
          new Signature(
              jna,
              jna.types((Map<?, ?>) operands.get(1)),
              List.of(method.getParameterTypes()),
              method.getReturnType(),
              -1);
      Signature.Subject subject =
          new Signature.Subject(
              Binding.Style.JNA_DIRECT,
              method,
              jna.symbol(function),
              jna.library(function),
              values.address(function));
      String descriptor = signature.descriptor();
      services
          .recorder()
          .methods()
          .declaredBy(subject.declaringClass())
          .forEach(
              (id, wrapped) -> {
                if (wrapped.name().equals(method.getName())
                    && wrapped.descriptor().equals(descriptor)) {
                  amend(id, wrapped, signature, subject);
                }
              });
    }

    private void amend(
        int id, NativeMethod wrapped, Signature signature, Signature.Subject subject) {
      List<Kind> kinds = new ArrayList<>(signature.parameterKinds());
      for (int i = 0; i < kinds.size(); i++) {
        kinds.set(
            i, kind(signature.parameters().get(i), kinds.get(i), wrapped.parameters().get(i)));
      }
      Kind result = kind(signature.result(), signature.resultKind(), wrapped.result());
      services
          .recorder()
          .methods()
          .amend(
              id,
              new NativeMethod(
                  Boundary.JNA_DIRECT,
                  wrapped.declaringClass(),
                  wrapped.name(),
                  wrapped.descriptor(),
                  wrapped.isStatic(),
                  kinds,
                  result,
                  subject.library(),
                  wrapped.origin(),
                  wrapped.attributes()));
      Runnable publish = () -> services.registry().publish(signature.describe(subject, id, null));
      publish.run();
      signature.whenLayoutsAreKnown(publish);
      int formatAt = Formats.parameter(subject.symbol(), -1);
      if (formatAt >= 0 && formatAt < kinds.size()) {
        formatted.put(id, signature.describe(subject, id, null));
      }
    }

    /**
     * The wrapper sees arguments before JNA converts them, and only JNA's own types can be read.
     */
    private static Kind kind(Class<?> type, Kind converted, Kind wrapped) {
      return JnaValues.reads(type) ? converted : wrapped;
    }
  }

  /** A direct method has one id whatever its format, so its binding holds the latest. */
  private final class Formatted implements CallObserver {
    private final Binding binding;
    private final int formatAt;
    private @Nullable String latest;
    private int changes;

    Formatted(Binding binding) {
      this.binding = binding;
      this.formatAt = Formats.parameter(binding.symbol(), -1);
    }

    @Override
    public @Nullable RuntimeException before(ObservedCall call) {
      String conversions = InterfaceCalls.conversions(call.object(formatAt), true);
      if (!Objects.equals(conversions, latest)) {
        latest = conversions;
        if (++changes > MOST_FORMATS) {
          conversions = null;
          call.retire(this);
        }
        services
            .registry()
            .publish(
                binding.withFormat(
                    conversions == null ? null : new Binding.Format(formatAt, conversions)));
      }
      return null;
    }
  }
}
