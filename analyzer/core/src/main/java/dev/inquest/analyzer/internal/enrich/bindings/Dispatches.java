package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.compare.CallRoutes;
import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.bindings.prototype.Prototypes;
import dev.inquest.analyzer.internal.enrich.binaries.BinaryEvidence;
import dev.inquest.analyzer.internal.enrich.binaries.CodePoint;
import dev.inquest.analyzer.internal.enrich.binaries.ProcessLibrary;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.SourceFrame;
import dev.inquest.binary.internal.model.SourcePlace;
import dev.inquest.binary.internal.model.Variable;
import dev.inquest.recording.internal.tracked.Origin;
import dev.inquest.recording.internal.tracked.Tracked;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds calls through a variadic pointer to a fixed function, from the types of both. */
final class Dispatches {
  private static final Pattern CAST = Pattern.compile("\\(+\\s*(\\w+)\\s*\\)\\s*[\\w(].*");
  private static final int MOST_FRAMES = 8;
  private static final byte X86_DIRECT_CALL = (byte) 0xe8;
  private static final int ARM64_BLR = 0xd63f0000;
  private static final int ARM64_BLR_MASK = 0xfffffc1f;

  private final BinaryEvidence binaries;
  private final Target target;
  private final List<CodePoint> stack;

  /** An address as its library's file counts it, where debug information describes types. */
  private record Place(Binary binary, DebugInfo types, long address) {
    static @Nullable Place of(ProcessLibrary library, long address) {
      DebugInfo types = library.binary().debugInfo();
      return types == null || !types.describesTypes()
          ? null
          : new Place(library.binary(), types, address);
    }

    Optional<Declaration> function() {
      return Optional.ofNullable(types.functionAt(address))
          .map(prototype -> Prototypes.declaration(binary, prototype.name(), prototype));
    }
  }

  Dispatches(BinaryEvidence binaries, Target target) {
    this.binaries = binaries;
    this.target = target;
    this.stack = binaries.codePoints().stream().limit(MOST_FRAMES).toList();
  }

  List<Dispatch> find(Tracked tracked, @Nullable RecordedRun run) {
    if (run != null && !tracked.dispatches().isEmpty()) {
      return tracked.dispatches().stream()
          .flatMap(event -> recorded(event, run.at()).stream())
          .toList();
    }
    return IntStream.range(1, stack.size())
        .mapToObj(i -> onStack(stack.get(i - 1), stack.get(i)))
        .flatMap(Optional::stream)
        .toList();
  }

  private @Nullable Place place(long processAddress) {
    ProcessLibrary library = binaries.libraryAt(processAddress);
    return library == null ? null : Place.of(library, library.fileAddress(processAddress));
  }

  private Optional<Dispatch> recorded(TrackedEvent event, Citation at) {
    Place caller = place(event.origin().pc());
    CType type = caller == null ? null : typeOf(event.name(), caller);
    Origin origin = event.origin();
    if (caller == null || type == null) {
      return Optional.empty();
    }
    Culprit site = new Culprit(origin.function(), Words.fileName(origin.file()), origin.line());
    return Optional.ofNullable(place(event.subject()))
        .flatMap(Place::function)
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
  private Optional<Dispatch> onStack(CodePoint inner, CodePoint outer) {
    boolean certain =
        inner.frame().trust() != Frame.Trust.SCANNED
            && outer.frame().trust() != Frame.Trust.SCANNED;
    Place caller =
        certain && binaries.applicationLibraries().contains(outer.library())
            ? Place.of(outer.library(), outer.address())
            : null;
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
    Culprit site = siteOf(caller);
    Variable pointer = pointers.get(0);
    return Optional.ofNullable(Place.of(inner.library(), inner.address()))
        .flatMap(Place::function)
        .flatMap(
            callee -> {
              String met =
                  "The stack shows an indirect call from "
                      + site.name()
                      + " to "
                      + callee.symbol()
                      + ".";
              return dispatch(
                  pointer.name(),
                  pointer.type(),
                  site,
                  callee,
                  null,
                  new Claim(met, inner.frame().at()));
            });
  }

  private static Culprit siteOf(Place call) {
    SourceFrame frame = call.types().framesAt(call.address()).stream().findFirst().orElse(null);
    String name =
        frame == null || frame.function() == null ? Words.hex(call.address()) : frame.function();
    SourcePlace place = frame == null ? null : frame.place();
    return place == null ? Culprit.named(name) : new Culprit(name, place.fileName(), place.line());
  }

  /** {@code void (*)(void)} is how C keeps any function, to be cast before it is called. */
  private static boolean isPlaceholder(CType.FunctionType type) {
    return type.parameters().isEmpty() && !type.variadic();
  }

  private boolean followsIndirectCall(Place caller) {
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
                    + ", the pointer "
                    + pointer
                    + " has the variadic type "
                    + called.spell("(*)")
                    + ".",
                new Citation(String.valueOf(site.file()), site.line())),
            met,
            new Claim(
                "The callee is " + callee.spell() + ", according to " + callee.origin() + ".",
                callee.at()));
    boolean running = event == null || isOnStack(event.subject(), callee);
    CallRoutes routes = CallRoutes.between(called, null, callee.type());
    return Optional.of(
        new Dispatch(pointer, callee, routes, target, site, event, running, evidence));
  }

  private boolean isOnStack(long address, Declaration function) {
    ProcessLibrary library = binaries.libraryAt(address);
    return stack.stream()
        .filter(point -> point.library().equals(library))
        .flatMap(
            point ->
                Optional.ofNullable(Place.of(point.library(), point.address()))
                    .flatMap(Place::function)
                    .stream())
        .anyMatch(
            running ->
                running.at().equals(function.at()) && running.symbol().equals(function.symbol()));
  }

  /** The type of a variable, of a cast to a typedef, or of a path such as {@code job->calls[i]}. */
  private static @Nullable CType typeOf(String expression, Place scope) {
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
