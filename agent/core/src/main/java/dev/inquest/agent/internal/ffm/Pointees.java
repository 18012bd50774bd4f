package dev.inquest.agent.internal.ffm;

import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.bindings.StructLayout;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Learns which struct a downcall's pointer stands for. A descriptor says only {@code ADDRESS}, so
 * the first calls are matched with the segments that were lately allocated for a struct's layout.
 */
final class Pointees extends Probe implements CallObserver.Factory {
  private static final int RECENT = 256;
  private static final int MOST_LAYOUTS = 1024;
  private static final int CALLS_WATCHED = 8;

  private final Services services;
  private final Declarations declarations;
  private final @Nullable Allocation[] recent = new Allocation[RECENT];
  private final Map<Object, StructLayout> layouts = new ConcurrentHashMap<>();
  private final Map<Integer, Binding> expected = new ConcurrentHashMap<>();
  private @Nullable Described latest;

  private record Allocation(long address, StructLayout struct) {}

  /** A layout's hash code walks all its members, so the latest is kept by identity. */
  private record Described(Object layout, StructLayout struct) {}

  Pointees(Services services, Declarations declarations) {
    super(services.health());
    this.declarations = declarations;
    this.services = services;
  }

  /** Watches the first calls of a binding, if it takes a pointer. */
  void expect(Binding binding) {
    if (binding.parameters().stream().anyMatch(Pointees::isOpen)) {
      expected.put(binding.method(), binding);
    }
  }

  /** Sees the segment that {@code allocate(MemoryLayout)} returns. */
  @Override
  protected void see(@Nullable Object segment, Operands operands) {
    Object layout = operands.get(0);
    StructLayout struct = Layouts.isStruct(layout) ? describe(layout) : null;
    if (struct != null) {
      long address = Segments.address(segment);
      recent[slot(address)] = new Allocation(address, struct);
    }
  }

  @Override
  public @Nullable CallObserver observerFor(int id, NativeMethod method) {
    Binding binding = expected.remove(id);
    return binding == null ? null : new Learner(binding);
  }

  private @Nullable StructLayout describe(Object layout) {
    Described known = latest;
    if (known != null && known.layout() == layout) {
      return known.struct();
    }
    StructLayout struct = layouts.get(layout);
    if (struct == null) {
      if (layouts.size() >= MOST_LAYOUTS) {
        return null;
      }
      struct = new Layouts(declarations).struct(layout);
      layouts.put(layout, struct);
    }
    latest = new Described(layout, struct);
    return struct;
  }

  private static boolean isOpen(NativeType type) {
    return type.kind() == NativeType.Kind.POINTER && type.struct() == null;
  }

  private static int slot(long address) {
    return (int) (address >>> 4) & (RECENT - 1);
  }

  private final class Learner implements CallObserver {
    private Binding binding;
    private int calls;

    Learner(Binding binding) {
      this.binding = binding;
    }

    @Override
    public synchronized @Nullable RuntimeException before(ObservedCall call) {
      List<NativeType> parameters = new ArrayList<>(binding.parameters());
      for (int i = 0; i < parameters.size(); i++) {
        Allocation allocation = recent[slot(call.argument(i))];
        if (isOpen(parameters.get(i))
            && allocation != null
            && allocation.address() == call.argument(i)
            && allocation.struct().size() == call.size(i)) {
          parameters.set(i, parameters.get(i).withStruct(allocation.struct()));
          binding = binding.withParameters(parameters);
          services.registry().publish(binding);
        }
      }
      if (++calls >= CALLS_WATCHED) {
        call.retire(this);
      }
      return null;
    }
  }
}
