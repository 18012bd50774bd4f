package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Watches a call whose name says that it ends something, and works out which handle that is. The
 * nouns of the name decide: {@code releaseSnapshot(db, snapshot)} ends what {@code getSnapshot}
 * made, and {@code deleteBackup(engine, 3)} ends nothing that is known.
 */
final class InferredRelease implements CallObserver {
  private static final int NOT_A_RELEASE = -1;

  private final ResourceTracker tracker;
  private final NativeMethod method;
  private final CallName name;
  private final int[] pointers;
  private final int usualTraits;

  /** The last creator that the name was compared with. Threads may race on it. */
  private @Nullable Comparison last;

  private record Comparison(NativeMethod creator, boolean about) {}

  InferredRelease(ResourceTracker tracker, NativeMethod method, CallName name) {
    this.tracker = tracker;
    this.method = method;
    this.name = name;
    pointers = Pointers.parameters(method);
    usualTraits = usualTraits();
  }

  /** A call that takes keys, paths or objects deletes one of those, and not its handle. */
  static boolean fits(NativeMethod method) {
    for (Kind kind : method.parameters()) {
      if (!Pointers.canHold(kind) && kind != Kind.INT && kind != Kind.BOOLEAN) {
        return false;
      }
    }
    return Pointers.parameters(method).length > 0 || !method.isStatic();
  }

  @Override
  public @Nullable RuntimeException before(ObservedCall call) {
    long address = target(call);
    int traits = address == 0 ? NOT_A_RELEASE : traits(address);
    if (traits != NOT_A_RELEASE) {
      tracker.end(call, address, 0, traits | usualTraits);
    }
    return null;
  }

  @Override
  public void after(ObservedCall call) {
    boolean failedToClose =
        name.verb() == Sense.CLOSE && method.result() == Kind.INT && call.result() != 0;
    if (call.thrown() != null || failedToClose) {
      tracker.table().amend(target(call), Trait.MAY_SURVIVE.bit(), 0);
    }
  }

  /** The last address that the name is about; failing that, the last address. */
  private long target(ObservedCall call) {
    if (pointers.length <= 1) {
      return pointers.length == 1
          ? call.argument(pointers[0])
          : HandleFields.handleOf(call.receiver());
    }
    long lastAddress = 0;
    for (int i = pointers.length - 1; i >= 0; i--) {
      long value = call.argument(pointers[i]);
      Entry entry = tracker.table().find(value);
      if (entry != null && lastAddress == 0 && isAbout(entry)) {
        return value;
      }
      boolean address = Pointers.isBeyondDoubt(method.parameters().get(pointers[i]), value);
      if (lastAddress == 0 && (entry != null || address)) {
        lastAddress = value;
      }
    }
    return lastAddress;
  }

  private int traits(long address) {
    boolean alone = method.parameters().size() <= 1;
    List<String> nouns = name.nouns();
    if (nouns.isEmpty()) {
      // delete(db, key) and release(pool, slot) end nothing, but free(block, size) does.
      return alone || name.verb() == Sense.DESTROY || name.verb() == Sense.CLOSE
          ? 0
          : NOT_A_RELEASE;
    }
    Entry entry = tracker.table().find(address);
    if (entry != null && isAbout(entry)) {
      boolean byIndex = !alone && pointers.length <= 1 && name.verb() != Sense.DESTROY;
      return byIndex ? Trait.MAY_SURVIVE.bit() : 0;
    }
    boolean whole = name.verb() == Sense.DESTROY && !Sense.PART.hasAny(nouns);
    if (!alone) {
      return whole && pointers.length == 1 ? Trait.MAY_SURVIVE.bit() : NOT_A_RELEASE;
    }
    return whole ? 0 : Trait.MAY_SURVIVE.bit();
  }

  private boolean isAbout(Entry entry) {
    NativeMethod creator = tracker.creatorOf(entry);
    if (creator == null) {
      return false;
    }
    Comparison known = last;
    if (known == null || known.creator() != creator) {
      known = new Comparison(creator, name.isAbout(creator));
      last = known;
    }
    return known.about();
  }

  private int usualTraits() {
    // Only JNI declares all of a class's methods before the first call.
    boolean unknownSiblings = method.boundary() != Boundary.JNI;
    Sense verb = name.verb();
    boolean counted =
        verb == Sense.UNREF
            || (verb == Sense.RELEASE && (unknownSiblings || hasSibling(Sense.RETAIN)));
    boolean closedOnly =
        verb == Sense.CLOSE
            && (unknownSiblings || hasSibling(Sense.DESTROY) || hasSibling(Sense.DELETE));
    return (counted || verb == Sense.END ? Trait.MAY_SURVIVE.bit() : 0)
        | (closedOnly ? Trait.CLOSED_ONLY.bit() : 0)
        | (pointers.length == 0 ? Trait.IN_FIELD.bit() : 0);
  }

  private boolean hasSibling(Sense verb) {
    for (NativeMethod sibling : tracker.siblings(method).values()) {
      if (CallName.of(sibling.name()).verb() == verb && fits(sibling)) {
        return true;
      }
    }
    return false;
  }
}
