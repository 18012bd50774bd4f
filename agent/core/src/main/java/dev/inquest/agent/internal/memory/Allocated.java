package dev.inquest.agent.internal.memory;

import dev.inquest.agent.internal.handles.ResourceTracker;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.record.Health;
import dev.inquest.recording.internal.resources.ResourceKind;
import org.jspecify.annotations.Nullable;

/** Enters the address that a method returns in the resource table. Its operand is the size. */
public final class Allocated extends Probe {
  private final ResourceTracker resources;
  private final ResourceKind kind;

  public Allocated(Health health, ResourceTracker resources, ResourceKind kind) {
    super(health);
    this.resources = resources;
    this.kind = kind;
  }

  @Override
  protected void see(@Nullable Object result, Operands operands) {
    long address = Operands.number(result);
    if (address != 0) {
      resources.created(kind, address, operands.number(0), null, 0);
    }
  }
}
