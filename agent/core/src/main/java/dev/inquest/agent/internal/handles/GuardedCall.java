package dev.inquest.agent.internal.handles;

import dev.inquest.agent.internal.record.CallObserver;
import dev.inquest.agent.internal.record.ObservedCall;
import dev.inquest.profiles.internal.Detail;
import dev.inquest.profiles.internal.Operand;
import dev.inquest.profiles.internal.Rule;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Entry;
import dev.inquest.recording.internal.resources.Mark;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.resources.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a call that is given a released handle, where that is certain. Freed addresses are reused
 * at once, so the doubt is always the same: is this the old handle, or a new one that reached Java
 * by a way that the agent cannot see?
 */
final class GuardedCall implements CallObserver {
  private final Guard guard;
  private final ResourceTracker tracker;
  private final NativeMethod method;
  private final @Nullable Sense verb;
  private final Parameter[] parameters;

  /** What earlier calls have shown of one parameter. Threads may race on it. */
  private static final class Parameter {
    final int index;

    /** A profile says that it takes a handle. */
    final boolean declared;

    /** It has been given an address whose origin is unknown. */
    boolean takesUnknown;

    /** The method that made the last live handle that it was given. */
    int lastCreator;

    Parameter(int index, boolean declared) {
      this.index = index;
      this.declared = declared;
    }
  }

  GuardedCall(Guard guard, ResourceTracker tracker, NativeMethod method, List<Rule> rules) {
    this.guard = guard;
    this.tracker = tracker;
    this.method = method;
    verb = CallName.of(method.name()).verb();
    int[] pointers = Pointers.parameters(method);
    parameters = new Parameter[pointers.length];
    for (int i = 0; i < pointers.length; i++) {
      parameters[i] = new Parameter(pointers[i], declares(rules, pointers[i]));
    }
  }

  @Override
  public @Nullable RuntimeException before(ObservedCall call) {
    for (Parameter parameter : parameters) {
      long address = call.argument(parameter.index);
      if (method.boundary() == Boundary.CALLBACK) {
        handedOut(address);
        guard.opaqueCalled();
        continue;
      }
      RuntimeException refusal = check(call, parameter, address);
      if (refusal != null) {
        return refusal;
      }
    }
    return null;
  }

  @Override
  public void after(ObservedCall call) {
    boolean opaque = method.result() == Kind.OBJECT && call.resultObject() != null;
    for (int index = 0; index < method.parameters().size(); index++) {
      handedOut(tracker.storedThrough(call, index));
      opaque |= isWritable(call, index);
    }
    if (call.resultObject() instanceof long[] handles) {
      for (long handle : handles) {
        handedOut(handle);
      }
    } else if (call.resultObject() instanceof Object[]) {
      opaque |= !(call.resultObject() instanceof byte[][]);
    } else if (call.thrown() == null && Pointers.canHold(method.result())) {
      handedOut(call.result());
    }
    if (opaque) {
      guard.opaqueCalled();
    }
    if (!isAllocator()) {
      guard.libraryCalled();
    }
  }

  private @Nullable RuntimeException check(ObservedCall call, Parameter parameter, long address) {
    Entry entry = tracker.table().find(address);
    Mark created = entry == null ? null : entry.created();
    if (entry == null || created == null) {
      parameter.takesUnknown |=
          Pointers.isBeyondDoubt(method.parameters().get(parameter.index), address);
      return null;
    }
    Mark released = entry.released();
    if (released != null) {
      boolean certain = isStale(call, parameter, entry, created, released);
      return certain ? refuse(parameter, address, "was released", released) : null;
    }
    parameter.lastCreator = created.method();
    Entry owner = entry.is(Trait.PROFILED) && !releases() ? tracker.releasedOwner(entry) : null;
    Mark ownerReleased = owner == null || owner.is(Trait.MAY_SURVIVE) ? null : owner.released();
    return ownerReleased != null && (parameter.declared || !parameter.takesUnknown)
        ? refuse(parameter, address, "ended with its owner, which was released", ownerReleased)
        : null;
  }

  private boolean isStale(
      ObservedCall call, Parameter parameter, Entry entry, Mark created, Mark released) {
    NativeMethod creator = tracker.method(created.method());
    NativeMethod releaser = tracker.method(released.method());
    boolean again = released.method() == call.methodId();
    if (entry.kind() != ResourceKind.HANDLE
        || creator == null
        || releaser == null
        || entry.is(Trait.MAY_SURVIVE)
        || entry.is(Trait.CLOSED_ONLY)) {
      return false;
    }
    if (isRawMemory(creator, releaser)) {
      // Any function may return a block in a struct, and an address may lie inside a later block.
      return again && !parameter.takesUnknown && !guard.libraryCalledSince(released.time());
    }
    if (parameter.declared && entry.is(Trait.PROFILED) && !parameter.takesUnknown) {
      return true;
    }
    boolean sameType =
        again
            || parameter.lastCreator == created.method()
            || isRelated(creator)
            || isRelated(releaser);
    return sameType && !parameter.takesUnknown && !guard.opaqueCalledSince(released.time());
  }

  private RuntimeException refuse(Parameter parameter, long address, String fate, Mark released) {
    NativeMethod releaser = tracker.method(released.method());
    String by = releaser == null ? "" : " by " + releaser.qualifiedName();
    String handle = "argument " + (parameter.index + 1) + ", 0x" + Long.toHexString(address);
    return Refusal.of(
        "a call of " + method.qualifiedName() + ": " + handle + ", " + fate + by,
        "released here",
        tracker.marks().framesOf(released));
  }

  /** Creators see to their own results, and need the earlier life to know a repeat. */
  private void handedOut(long address) {
    if (address != 0 && !tracker.isCurrent(address)) {
      tracker.table().reissue(address);
    }
  }

  /** Whether native code could store a handle in an argument for Java to read. */
  private boolean isWritable(ObservedCall call, int index) {
    Kind kind = method.parameters().get(index);
    Object given = call.object(index);
    if (kind == Kind.POINTER) {
      Entry entry = tracker.table().find(call.argument(index));
      return call.argument(index) != 0 && (entry == null || entry.kind() != ResourceKind.HANDLE);
    }
    return given != null
        && (kind == Kind.OBJECT || given instanceof long[] || given instanceof Object[])
        && !(given instanceof byte[][]);
  }

  /** The same JNI class, or the same prefix of a C library. */
  private boolean isRelated(NativeMethod other) {
    if (method.boundary() == Boundary.JNI) {
      return method.declaringClass().equals(other.declaringClass());
    }
    int prefix = other.name().indexOf('_');
    return prefix > 0 && method.name().regionMatches(0, other.name(), 0, prefix + 1);
  }

  private boolean releases() {
    return verb != null && verb.releases();
  }

  private boolean isAllocator() {
    return verb == Sense.ALLOCATE || verb == Sense.REALLOCATE || isFree(method);
  }

  private static boolean isRawMemory(NativeMethod creator, NativeMethod releaser) {
    return CallName.of(creator.name()).allocates()
        || (isFree(releaser) && releaser.boundary() != Boundary.JNI);
  }

  private static boolean isFree(NativeMethod method) {
    return method.name().equals("free") || method.name().equals("nfree");
  }

  private static boolean declares(List<Rule> rules, int index) {
    for (Rule rule : rules) {
      if (Roles.isAboutHandles(rule)
          && (names(rule.operand(), index) || names(rule.detail(Detail.OWNER), index))) {
        return true;
      }
    }
    return false;
  }

  private static boolean names(@Nullable Operand operand, int index) {
    return operand != null && operand.place() == Operand.Place.ARGUMENT && operand.index() == index;
  }
}
