package dev.inquest.agent.internal.memory;

import static dev.inquest.agent.internal.hook.Operand.argument;
import static dev.inquest.agent.internal.hook.Operand.field;

import dev.inquest.agent.internal.handles.ResourceTracker;
import dev.inquest.agent.internal.hook.JdkPatch;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.agent.internal.record.Health;
import dev.inquest.recording.internal.resources.ResourceKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows direct buffers, mapped files and the blocks of {@code sun.misc.Unsafe}. */
public final class MemoryPatch extends JdkPatch {
  private static final String UNSAFE = "sun/misc/Unsafe";
  private static final String DEALLOCATOR = "java/nio/DirectByteBuffer$Deallocator";
  private static final String CHANNEL = "sun/nio/ch/FileChannelImpl";
  private static final String UNMAPPER = "sun/nio/ch/FileChannelImpl$Unmapper";

  private final ResourceTracker resources;
  private final Truncations truncations;

  public MemoryPatch(Health health, ResourceTracker resources, Truncations truncations) {
    super(health, UNSAFE, DEALLOCATOR, CHANNEL, UNMAPPER);
    this.resources = resources;
    this.truncations = truncations;
  }

  @Override
  protected List<Splice> splices(String className) {
    return switch (className) {
      case UNSAFE -> unsafe();
      case DEALLOCATOR ->
          List.of(
              Splice.onExit("<init>(JJI)", new BufferAllocated(), argument(0), argument(1)),
              Splice.onEntry("run()", released(ResourceKind.DIRECT_BUFFER), field("address")));
      case CHANNEL ->
          List.of(
              Splice.onExit(
                  "mapInternal(Ljava/nio/channels/FileChannel$MapMode;JJIZ)",
                  new Mapped(),
                  field("path")),
              truncations.inChannel());
      default ->
          List.of(Splice.onEntry("unmap()", released(ResourceKind.MAPPED_FILE), field("address")));
    };
  }

  private List<Splice> unsafe() {
    Probe allocated = new Allocated(health, resources, ResourceKind.UNSAFE_MEMORY);
    Probe released = released(ResourceKind.UNSAFE_MEMORY);
    return List.of(
        Splice.onExit("allocateMemory(", allocated, argument(0)),
        Splice.onEntry("reallocateMemory(", released, argument(0)),
        Splice.onExit("reallocateMemory(", allocated, argument(1)),
        Splice.onEntry("freeMemory(", released, argument(0)));
  }

  private Probe released(ResourceKind kind) {
    return new Released(health, resources, kind);
  }

  private final class BufferAllocated extends Probe {
    BufferAllocated() {
      super(health);
    }

    @Override
    protected void see(@Nullable Object subject, Operands operands) {
      resources.created(
          ResourceKind.DIRECT_BUFFER, operands.number(0), operands.number(1), null, 0);
    }
  }

  /** The result is the mapping's {@code Unmapper}, or null for a mapping of no bytes. */
  private final class Mapped extends Probe {
    Mapped() {
      super(health);
    }

    @Override
    protected void see(@Nullable Object unmapper, Operands operands) {
      if (unmapper == null) {
        return;
      }
      Class<?> type = unmapper.getClass().getSuperclass();
      long address = Jdk.getLong(unmapper, Jdk.fieldOffset(type, "address"));
      long size = Jdk.getLong(unmapper, Jdk.fieldOffset(type, "size"));
      String path = operands.nullable(0) instanceof String name ? Truncations.realPath(name) : null;
      resources.created(ResourceKind.MAPPED_FILE, address, size, path, 0);
      truncations.watch();
    }
  }
}
