package dev.inquest.agent.internal.ffm;

import static dev.inquest.agent.internal.hook.Operand.argument;

import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.handles.ResourceTracker;
import dev.inquest.agent.internal.hook.JdkPatch;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.agent.internal.library.Symbols;
import dev.inquest.agent.internal.memory.Allocated;
import dev.inquest.agent.internal.memory.Released;
import dev.inquest.recording.internal.resources.ResourceKind;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Records FFM's downcalls, upcalls and arenas. All that the agent knows of its internals is here.
 */
public final class FfmPatch extends JdkPatch {
  /** The first JDK in which the API is final. */
  public static final int FIRST_JDK = 22;

  private static final String LINKER = "jdk/internal/foreign/abi/AbstractLinker";
  private static final String STUBS = "jdk/internal/foreign/abi/UpcallStubs";
  private static final String FACTORIES = "jdk/internal/foreign/SegmentFactories";
  private static final String CLEANUP = FACTORIES + "$1";
  private static final String ALLOCATOR = "java/lang/foreign/SegmentAllocator";
  private static final String LAYOUT = "java/lang/foreign/MemoryLayout";
  private static final String DESCRIPTOR = "java/lang/foreign/FunctionDescriptor";

  private final Services services;
  private final Symbols symbols;
  private @Nullable Declarations declarations;
  private @Nullable Pointees pointees;

  public FfmPatch(Services services, Symbols symbols) {
    super(services.health(), LINKER, STUBS, FACTORIES, CLEANUP, ALLOCATOR, LAYOUT, DESCRIPTOR);
    this.services = services;
    this.symbols = symbols;
  }

  @Override
  protected List<Splice> splices(String className) {
    ResourceTracker resources = services.resources();
    ResourceKind segment = ResourceKind.ARENA_MEMORY;
    return switch (className) {
      case LINKER -> inLinker();
      case LAYOUT ->
          List.of(
              Splice.onExit("structLayout(", declarations()),
              Splice.onExit("unionLayout(", declarations()));
      case DESCRIPTOR ->
          List.of(Splice.onExit("of(", declarations()), Splice.onExit("ofVoid(", declarations()));
      case STUBS ->
          List.of(
              Splice.onEntry(
                  "freeUpcallStub(",
                  new Released(health, resources, ResourceKind.CALLBACK),
                  argument(0)));
      case FACTORIES ->
          List.of(
              Splice.onExit(
                  "allocateMemoryWrapper(",
                  new Allocated(health, resources, segment),
                  argument(0)));
      case CLEANUP ->
          List.of(
              Splice.beforeCall(
                  "jdk/internal/misc/Unsafe.freeMemory(J)",
                  new Released(health, resources, segment)));
      default ->
          List.of(
              Splice.onExit("allocate(Ljava/lang/foreign/MemoryLayout;)", pointees(), argument(0)));
    };
  }

  private List<Splice> inLinker() {
    String link = "downcallHandle(Ljava/lang/foreign/";
    List<Splice> splices = new ArrayList<>(new Upcalls(services, declarations()).splices());
    splices.add(
        Splice.onExit(
            link + "MemorySegment;", new Linked(true), argument(1), argument(2), argument(0)));
    splices.add(
        Splice.onExit(link + "FunctionDescriptor;", new Linked(false), argument(0), argument(1)));
    return splices;
  }

  private synchronized Declarations declarations() {
    if (declarations == null) {
      declarations = new Declarations(services);
    }
    return declarations;
  }

  private synchronized Pointees pointees() {
    if (pointees == null) {
      pointees = new Pointees(services, declarations());
      services.recorder().methods().observe(pointees);
    }
    return pointees;
  }

  private final class Linked extends Probe {
    private final boolean bound;

    Linked(boolean bound) {
      super(health);
      this.bound = bound;
    }

    @Override
    protected @Nullable Object replace(@Nullable Object linked, Operands operands) {
      Downcall downcall =
          new Downcall(
              services,
              symbols,
              new Layouts(declarations()),
              pointees(),
              operands.get(0),
              (Object[]) operands.get(1));
      return downcall.wrap(
          (MethodHandle) Objects.requireNonNull(linked), bound ? operands.get(2) : null);
    }
  }
}
