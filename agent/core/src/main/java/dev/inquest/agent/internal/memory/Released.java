package dev.inquest.agent.internal.memory;

import dev.inquest.agent.internal.handles.ResourceTracker;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.record.Health;
import dev.inquest.recording.internal.resources.ResourceKind;
import org.jspecify.annotations.Nullable;

/**
 * Ends the life of the address in its operand. It goes before the memory is freed, because another
 * thread may be given the same address at once.
 */
public final class Released extends Probe {
  private final ResourceTracker resources;
  private final ResourceKind kind;

  public Released(Health health, ResourceTracker resources, ResourceKind kind) {
    super(health);
    this.resources = resources;
    this.kind = kind;
  }

  @Override
  protected void see(@Nullable Object subject, Operands operands) {
    long address = operands.number(0);
    if (address != 0) {
      resources.released(kind, address);
    }
  }
}
