package dev.inquest.agent.internal.ffm;

import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Operand;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.resources.ResourceKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Executable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows upcall stubs, and records the calls that come through them. */
final class Upcalls {
  private static final String LINK = "upcallStub(";

  private final Services services;
  private final Declarations declarations;

  Upcalls(Services services, Declarations declarations) {
    this.declarations = declarations;
    this.services = services;
  }

  /** The splices for {@code AbstractLinker}. */
  List<Splice> splices() {
    return List.of(
        Splice.onArgument(LINK, 0, new Target(), Operand.argument(1)),
        Splice.onExit(LINK, new Stub()));
  }

  private final class Target extends Probe {
    Target() {
      super(services.health());
    }

    /** A target that the linker is about to refuse stays as it is, so that it still does. */
    @Override
    protected @Nullable Object replace(@Nullable Object subject, Operands operands) {
      Object descriptor = operands.nullable(0);
      if (!(subject instanceof MethodHandle target)
          || descriptor == null
          || !Layouts.isLinkable(descriptor)
          || !target.type().equals(Layouts.methodType(descriptor))) {
        return subject;
      }
      Executable method = behind(target);
      if (method != null && method.getExceptionTypes().length > 0) {
        return subject;
      }
      Layouts layouts = new Layouts(declarations);
      String owner = method == null ? "" : method.getDeclaringClass().getName();
      Binding binding =
          new Binding(
              0,
              Binding.Style.FFM_UPCALL,
              owner,
              method == null ? "upcall" : method.getName(),
              "",
              "",
              0,
              layouts.result(descriptor),
              layouts.parameters(descriptor),
              -1,
              null,
              layouts.declared(descriptor));
      int id =
          services
              .registry()
              .register(binding, owner, target.type().toMethodDescriptorString())
              .method();
      return RecordedHandles.wrap(
          target,
          MethodHandles.insertArguments(RecordedHandles.BEGIN, 0, id),
          binding.parameters());
    }

    private static @Nullable Executable behind(MethodHandle target) {
      try {
        return MethodHandles.reflectAs(Executable.class, target);
      } catch (IllegalArgumentException | ClassCastException adaptedOrAField) {
        return null;
      }
    }
  }

  private final class Stub extends Probe {
    Stub() {
      super(services.health());
    }

    @Override
    protected void see(@Nullable Object stub, Operands operands) {
      services
          .resources()
          .created(ResourceKind.CALLBACK, Segments.address(stub), 0, "an upcall stub", 0);
    }
  }
}
