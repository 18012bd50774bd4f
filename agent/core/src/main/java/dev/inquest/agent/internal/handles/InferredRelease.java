package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Watches a call whose name says that it ends something, and works out which handle that is. The
 * nouns of the name decide: {@code releaseSnapshot(db, snapshot)} ends what {@code getSnapshot}
 * made, and {@code deleteBackup(engine, 3)} ends nothing that is known.
 */
final class InferredRelease implements CallObserver {
  private static final int NOT_A_RELEASE = -1;
  private static final Comparison NO_CREATOR = new Comparison(null, false, false);

  private final ResourceTracker tracker;
  private final NativeMethod method;
  private final CallName name;
  private final int[] pointers;
  private final int usualTraits;

  /** The last creator that the name was compared with. Threads may race on it. */
  private Comparison last = NO_CREATOR;

  private record Comparison(@Nullable NativeMethod creator, boolean about, boolean allocated) {}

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
    Entry entry = tracker.table().find(address);
    boolean first = pointers.length == 0 || address == call.argument(pointers[0]);
    int traits = address == 0 ? NOT_A_RELEASE : traits(entry, first);
    if (traits != NOT_A_RELEASE) {
      tracker.end(call, address, entry, 0, traits | usualTraits);
    }
    return null;
  }

  @Override
  public void after(ObservedCall call) {
    boolean failedToClose =
        name.verb() == Sense.CLOSE && method.result() == Kind.INT && call.result() != 0;
    if (call.thrown() != null || failedToClose) {
      tracker.table().amend(target(call), Trait.MAY_SURVIVE.bit());
    }
  }

  /**
   * The last address, as in {@code destroy(context, item)}. A block from an allocator comes first,
   * though, since what follows it is a function or a context for freeing it.
   */
  private long target(ObservedCall call) {
    if (pointers.length <= 1) {
      return pointers.length == 1
          ? call.argument(pointers[0])
          : HandleFields.handleOf(call.receiver());
    }
    long lastUnknown = 0;
    for (int i = pointers.length - 1; i >= 0; i--) {
      long value = call.argument(pointers[i]);
      Entry entry = tracker.table().find(value);
      if (entry != null) {
        return lastUnknown == 0 || compare(entry).allocated() ? value : lastUnknown;
      }
      if (lastUnknown == 0 && Pointers.isBeyondDoubt(method.parameters().get(pointers[i]), value)) {
        lastUnknown = value;
      }
    }
    return lastUnknown;
  }

  private int traits(@Nullable Entry entry, boolean isFirstArgument) {
    Sense verb = name.verb();
    boolean alone = method.parameters().size() <= 1;
    boolean about = name.nouns().isEmpty() || (entry != null && compare(entry).about());
    if (about && (alone || verb == Sense.DESTROY)) {
      return 0;
    }
    if (about && isFirstArgument) {
      // close(store, force) ends the store, and delete(store, key) does not.
      return verb == Sense.CLOSE ? 0 : NOT_A_RELEASE;
    }
    if (about) {
      // Without a noun, delete(writer, slice) may as well take a key.
      return name.nouns().isEmpty() && verb == Sense.DELETE ? NOT_A_RELEASE : 0;
    }
    boolean whole = verb == Sense.DESTROY && !Sense.PART.hasAny(name.nouns());
    if (alone) {
      return whole ? 0 : Trait.MAY_SURVIVE.bit();
    }
    return whole ? Trait.MAY_SURVIVE.bit() : NOT_A_RELEASE;
  }

  private Comparison compare(Entry entry) {
    NativeMethod creator = tracker.creatorOf(entry);
    Comparison known = last;
    if (creator == null) {
      return NO_CREATOR;
    }
    if (known.creator() != creator) {
      known =
          new Comparison(creator, name.isAbout(creator), CallName.of(creator.name()).allocates());
      last = known;
    }
    return known;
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
