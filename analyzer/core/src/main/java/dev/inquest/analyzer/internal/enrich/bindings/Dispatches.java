package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.compare.CallRoutes;
import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.bindings.prototype.Prototypes;
import dev.inquest.analyzer.internal.bindings.prototype.StandardLibrary;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.Prototype;
import dev.inquest.binary.internal.model.Variable;
import dev.inquest.recording.internal.tracked.Origin;
import dev.inquest.recording.internal.tracked.Tracked;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds calls through a variadic pointer to a fixed function, from the types of both. */
final class Dispatches {
  private static final Pattern CAST = Pattern.compile("\\(+\\s*(\\w+)\\s*\\)\\s*[\\w(].*");
  private static final int MOST_FRAMES = 8;
  private static final byte X86_DIRECT_CALL = (byte) 0xe8;
  private static final int ARM64_BLR = 0xd63f0000;
  private static final int ARM64_BLR_MASK = 0xfffffc1f;

  private final ProcessLibraries libraries;
  private final Target target;
  private final List<Frame> stack;

  Dispatches(ProcessLibraries libraries, Target target, List<Frame> stack) {
    this.libraries = libraries;
    this.target = target;
    this.stack =
        stack.stream()
            .filter(frame -> frame.kind() == Frame.Kind.NATIVE && frame.address() != null)
            .filter(frame -> frame.trust() != Frame.Trust.INLINED)
            .limit(MOST_FRAMES)
            .toList();
  }

  List<Dispatch> find(Tracked tracked, @Nullable RecordedRun run) {
    List<Dispatch> found = new ArrayList<>();
    try {
      for (TrackedEvent event : run == null ? List.<TrackedEvent>of() : tracked.dispatches()) {
        recorded(event, run.at()).ifPresent(found::add);
      }
      for (int i = 1; i < stack.size() && tracked.dispatches().isEmpty(); i++) {
        onStack(stack.get(i - 1), stack.get(i)).ifPresent(found::add);
      }
    } catch (BinaryException e) {
      // The report on the stack names the damaged library.
      return List.copyOf(found);
    }
    return List.copyOf(found);
  }

  private Optional<Dispatch> recorded(TrackedEvent event, Citation at) {
    ProcessLibraries.Place caller = libraries.place(event.origin().pc());
    CType type = caller == null ? null : typeOf(event.name(), caller);
    Origin origin = event.origin();
    if (caller == null || type == null) {
      return Optional.empty();
    }
    Culprit site = new Culprit(origin.function(), Words.fileName(origin.file()), origin.line());
    return callee(event.subject())
        .flatMap(
            callee -> {
              String met =
                  origin.function()
                      + " called "
                      + callee.symbol()
                      + " through it with "
                      + Words.count(event.operand(), "argument", "arguments")
                      + ".";
              return dispatch(event.name(), type, site, callee, event, new Claim(met, at));
            });
  }

  /**
   * Without a recorded dispatch: an indirect call, from code whose only such pointer is variadic.
   */
  private Optional<Dispatch> onStack(Frame inner, Frame outer) {
    String module = Objects.requireNonNullElse(outer.module(), "");
    ProcessLibraries.Place caller =
        outer.file() == null || StandardLibrary.named(module) != null
            ? null
            : libraries.place(addressOf(outer) - 1);
    if (caller == null || !followsIndirectCall(caller)) {
      return Optional.empty();
    }
    List<Variable> pointers =
        caller.types().variablesAt(caller.address()).stream()
            .filter(variable -> variable.type().pointedFunction() != null)
            .filter(
                variable ->
                    !isPlaceholder(Objects.requireNonNull(variable.type().pointedFunction())))
            .toList();
    if (pointers.stream().map(variable -> variable.type().pointedFunction()).distinct().count()
        != 1) {
      return Optional.empty();
    }
    Culprit site =
        new Culprit(
            String.valueOf(outer.symbol()),
            Words.fileName(String.valueOf(outer.file())),
            outer.line());
    Variable pointer = pointers.get(0);
    Claim met =
        new Claim(
            "The stack shows an indirect call from "
                + outer.symbol()
                + " to "
                + inner.symbol()
                + ".",
            outer.at());
    return callee(addressOf(inner))
        .flatMap(callee -> dispatch(pointer.name(), pointer.type(), site, callee, null, met));
  }

  /** {@code void (*)(void)} is how C keeps any function, to be cast before it is called. */
  private static boolean isPlaceholder(CType.FunctionType type) {
    return type.parameters().isEmpty() && !type.variadic();
  }

  private boolean followsIndirectCall(ProcessLibraries.Place caller) {
    byte[] before = caller.binary().bytesAt(caller.address() - 4, 5);
    if (before.length < 5) {
      return false;
    }
    return caller.binary().architecture() == Architecture.AARCH64
        ? (ByteBuffer.wrap(before).order(ByteOrder.LITTLE_ENDIAN).getInt(1) & ARM64_BLR_MASK)
            == ARM64_BLR
        : before[0] != X86_DIRECT_CALL;
  }

  private Optional<Dispatch> dispatch(
      String pointer,
      CType type,
      Culprit site,
      Declaration callee,
      @Nullable TrackedEvent event,
      Claim met) {
    CType.FunctionType called = type.pointedFunction();
    if (called == null || !called.variadic() || callee.type().variadic()) {
      return Optional.empty();
    }
    List<Claim> evidence =
        List.of(
            new Claim(
                "In "
                    + site.name()
                    + ", "
                    + pointer
                    + " has the variadic type "
                    + called.spell("(*)")
                    + ".",
                new Citation(String.valueOf(site.file()), site.line())),
            met,
            new Claim(
                "The callee is " + callee.spell() + ", according to " + callee.origin() + ".",
                callee.at()));
    boolean running =
        event == null
            || stack.stream()
                .flatMap(frame -> callee(addressOf(frame), event.subject()).stream())
                .anyMatch(function -> function.symbol().equals(callee.symbol()));
    CallRoutes routes = CallRoutes.between(called, null, callee.type());
    return Optional.of(
        new Dispatch(pointer, callee, routes, target, site, event, running, evidence));
  }

  /** The function at an address, if that lies in the same library as another. */
  private Optional<Declaration> callee(long address, long neighbour) {
    return libraries.pathOf(address, "").equals(libraries.pathOf(neighbour, ""))
        ? callee(address)
        : Optional.empty();
  }

  private Optional<Declaration> callee(long address) {
    ProcessLibraries.Place place = libraries.place(address);
    Prototype prototype = place == null ? null : place.types().functionAt(place.address());
    return place == null || prototype == null
        ? Optional.empty()
        : Optional.ofNullable(Prototypes.declaration(place.binary(), prototype.name(), prototype));
  }

  private static long addressOf(Frame frame) {
    return Objects.requireNonNull(frame.address());
  }

  /** The type of a variable, of a cast to a typedef, or of a path such as {@code job->calls[i]}. */
  private static @Nullable CType typeOf(String expression, ProcessLibraries.Place scope) {
    Matcher cast = CAST.matcher(expression);
    if (cast.matches()) {
      return scope.types().typedef(cast.group(1));
    }
    String[] path = expression.replaceAll("\\[[^]]*]|[\\s()*]", "").split("->|\\.", -1);
    CType type =
        Stream.concat(
                scope.types().variablesAt(scope.address()).stream(),
                scope.types().variablesIn(scope.address()).stream())
            .filter(variable -> variable.name().equals(path[0]))
            .findFirst()
            .or(() -> Optional.ofNullable(scope.types().variable(path[0])))
            .map(variable -> element(variable.type()))
            .orElse(null);
    for (int i = 1; i < path.length && type != null; i++) {
      type = member(type, path[i]);
    }
    return type;
  }

  private static @Nullable CType member(CType owner, String name) {
    Layout layout = Structs.layout(owner);
    return (layout == null ? List.<Layout.Member>of() : layout.members())
        .stream()
            .filter(member -> member.name().equals(name))
            .map(member -> element(member.type()))
            .findFirst()
            .orElse(null);
  }

  /** What lies at the end of arrays and data pointers. */
  private static CType element(CType type) {
    CType inner =
        type.resolved() instanceof CType.ArrayType array ? array.element() : Structs.pointee(type);
    return inner == null || type.pointedFunction() != null ? type : element(inner);
  }
}
