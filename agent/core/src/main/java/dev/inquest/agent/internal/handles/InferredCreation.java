package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.agent.internal.record.References;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Mark;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.resources.Trait;
import java.nio.Buffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Watches a call whose name says that it makes something. The new handle is its result, what it
 * stored through an argument, or what it put in a field of its receiver.
 */
final class InferredCreation implements CallObserver {
  /** How many calls may make no handle before the name is no longer believed. */
  private static final int PATIENCE = 256;

  private final ResourceTracker tracker;
  private final NativeMethod method;
  private final Sense verb;
  private final boolean countsBytes;
  private final boolean multipliesSizes;
  private final int[] pointers;

  /** The last parent's creator, and whether its handles own anything. Threads may race on it. */
  private @Nullable Parent lastParent;

  private int misses;
  private boolean proven;

  private record Parent(NativeMethod creator, boolean owns) {}

  InferredCreation(ResourceTracker tracker, NativeMethod method, Sense verb) {
    this.tracker = tracker;
    this.method = method;
    this.verb = verb;
    String name = method.name().toLowerCase(Locale.ROOT);
    countsBytes = (verb == Sense.ALLOCATE || verb == Sense.REALLOCATE) && Sense.BYTES.isIn(name);
    multipliesSizes = name.contains("calloc") || name.contains("array");
    pointers = Pointers.parameters(method);
  }

  @Override
  public @Nullable RuntimeException before(ObservedCall call) {
    long old = replaced(call);
    if (old != 0) {
      tracker.end(call, old, 0, 0);
    }
    return null;
  }

  @Override
  public void after(ObservedCall call) {
    // The result may be a status object, with the handle stored through an argument.
    boolean made =
        call.thrown() == null && (fromResult(call) | fromArguments(call) || fromField(call));
    if (!made
        && replaced(call) != 0
        && (call.thrown() != null || !countsBytes || bytes(call) != 0)) {
      // A failed realloc leaves its block alone.
      tracker.table().revive(replaced(call));
    }
    if (made && !proven) {
      proven = true;
    } else if (!proven && ++misses > PATIENCE) {
      call.retire(this);
    }
  }

  private boolean fromResult(ObservedCall call) {
    if (call.resultObject() instanceof long[] handles) {
      boolean any = false;
      for (long handle : handles) {
        any |= Pointers.isBeyondDoubt(Kind.LONG, handle) && begin(call, handle, 0);
      }
      return any;
    }
    long result = Pointers.canHold(method.result()) ? call.result() : 0;
    for (int index : pointers) {
      // An initializer or a copy hands back the memory that it was given.
      if (call.argument(index) == result && verb != Sense.REALLOCATE) {
        return false;
      }
    }
    return begin(call, result, 0);
  }

  private boolean fromArguments(ObservedCall call) {
    for (int index = 0; index < method.parameters().size(); index++) {
      long stored = tracker.storedThrough(call, index);
      if (Pointers.isBeyondDoubt(Kind.LONG, stored) && !tracker.isCurrent(stored)) {
        return begin(call, stored, 0);
      }
    }
    return false;
  }

  private boolean fromField(ObservedCall call) {
    long field = Pointers.canHold(method.result()) ? 0 : HandleFields.handleOf(call.receiver());
    return field != 0 && !tracker.isCurrent(field) && begin(call, field, Trait.IN_FIELD.bit());
  }

  private boolean begin(ObservedCall call, long address, int traits) {
    if (!Pointers.looksLikeOne(address)) {
      return false;
    }
    long size = bytes(call);
    long owner = Trait.IN_FIELD.in(traits) ? 0 : owner(call);
    int unit = size == 0 ? Trait.SIZE_IS_ARGUMENT.bit() : 0;
    Mark mark =
        tracker.begin(call, address, size == 0 ? onlyNumber(call) : size, owner, 0, traits | unit);
    if (verb == Sense.CREATE) {
      tracker.passOn(call, pointers, address, mark);
    }
    return true;
  }

  /** The first argument, or else the receiver, unless that only holds settings. */
  private long owner(ObservedCall call) {
    if (verb != Sense.CREATE) {
      return 0;
    }
    long first = pointers.length > 0 && pointers[0] == 0 ? call.argument(0) : 0;
    long parent = tracker.isLive(first) ? first : HandleFields.handleOf(call.receiver());
    Entry entry = tracker.table().find(parent);
    NativeMethod creator = tracker.creatorOf(entry);
    if (entry == null && tracker.table().find(first) == null) {
      // The table may still see the release of an owner whose creation it missed.
      return Pointers.isBeyondDoubt(Kind.LONG, first) ? first : 0;
    }
    if (entry == null
        || !entry.isLive()
        || entry.kind() != ResourceKind.HANDLE
        || creator == null) {
      return 0;
    }
    Parent known = lastParent;
    if (known == null || known.creator() != creator) {
      known = new Parent(creator, canOwn(creator));
      lastParent = known;
    }
    return known.owns() ? parent : 0;
  }

  private static boolean canOwn(NativeMethod creator) {
    return !CallName.of(creator.name()).allocates()
        && !Sense.SETTINGS.hasAny(CallName.words(CallName.subjectOf(creator)));
  }

  private long replaced(ObservedCall call) {
    for (int i = pointers.length - 1; verb == Sense.REALLOCATE && i >= 0; i--) {
      if (tracker.table().find(call.argument(pointers[i])) != null) {
        return call.argument(pointers[i]);
      }
    }
    return 0;
  }

  /** Beside a size, an allocator takes only smaller numbers: an alignment, flags, a descriptor. */
  private long bytes(ObservedCall call) {
    if (call.resultObject() instanceof Buffer buffer) {
      return References.bytes(buffer);
    }
    if (!countsBytes) {
      return 0;
    }
    long largest = 0;
    long product = 1;
    for (int index = 0; index < method.parameters().size(); index++) {
      if (isNumber(call, index)) {
        if (method.name().endsWith("mmap") && index == 1) {
          return call.argument(index);
        }
        largest = Math.max(largest, call.argument(index));
        product *= call.argument(index);
      }
    }
    return multipliesSizes && largest > 0 ? Math.max(0, product) : largest;
  }

  private long onlyNumber(ObservedCall call) {
    long found = 0;
    int numbers = 0;
    for (int index = 0; index < method.parameters().size(); index++) {
      if (isNumber(call, index)) {
        found = call.argument(index);
        numbers++;
      }
    }
    return numbers == 1 ? Math.max(0, found) : 0;
  }

  private boolean isNumber(ObservedCall call, int index) {
    Kind kind = method.parameters().get(index);
    return kind == Kind.INT
        || (kind == Kind.LONG && !Pointers.isBeyondDoubt(kind, call.argument(index)));
  }
}
