package dev.inquest.agent.internal.ffm;

import dev.inquest.agent.internal.binding.Formats;
import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.agent.internal.library.Symbols;
import dev.inquest.agent.internal.record.Methods;
import dev.inquest.agent.internal.record.Origins;
import dev.inquest.agent.internal.record.Stacks;
import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.NativeType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One result of {@code downcallHandle}. Most stand for one function and have one method id. A
 * handle that takes its address, or a format, has an id for each that it is called with.
 */
final class Downcall {
  private static final int MOST_VARIANTS = 256;

  private static final MethodHandle BEGIN =
      RecordedHandles.find(
          Downcall.class, "begin", NativeCall.class, Downcall.class, Object.class, Object.class);

  private final Services services;
  private final Symbols symbols;
  private final Pointees pointees;
  private final MethodType type;
  private final NativeType result;
  private final List<NativeType> parameters;
  private final int firstVariadic;
  private final int stack;
  private final String linkedBy;
  private final Map<Variant, Integer> ids = new ConcurrentHashMap<>();
  private @Nullable Latest latest;

  private record Variant(long address, Binding.@Nullable Format format) {}

  private record Latest(long address, int id) {}

  Downcall(
      Services services,
      Symbols symbols,
      Layouts layouts,
      Pointees pointees,
      Object descriptor,
      Object[] options) {
    this.services = services;
    this.symbols = symbols;
    this.pointees = pointees;
    this.type = Layouts.methodType(descriptor);
    this.result = layouts.result(descriptor);
    this.parameters = layouts.parameters(descriptor);
    this.firstVariadic = firstVariadic(options);
    this.stack = layouts.declared(descriptor);
    this.linkedBy =
        Stacks.frames(new Throwable()).stream()
            .filter(frame -> !Origins.isJdkModule(frame.getModuleName()))
            .map(StackTraceElement::getClassName)
            .findFirst()
            .orElse("");
  }

  /**
   * The handle that the application gets.
   *
   * @param symbol the function's segment, or null if the handle takes it as its first argument
   */
  MethodHandle wrap(MethodHandle linked, @Nullable Object symbol) {
    int hidden = linked.type().parameterCount() - parameters.size();
    long address = Segments.address(symbol);
    int formatAt = formatParameter(address);
    int id = symbol == null ? Methods.NONE : id(new Variant(address, null));
    if (symbol != null && formatAt < 0) {
      return RecordedHandles.wrap(
          linked, MethodHandles.insertArguments(RecordedHandles.BEGIN, 0, id), parameters);
    }
    MethodHandle begin = MethodHandles.insertArguments(BEGIN, 0, this);
    List<Integer> positions = new ArrayList<>();
    if (formatAt < 0) {
      begin = MethodHandles.insertArguments(begin, 1, (Object) null);
    } else {
      positions.add(hidden + formatAt);
    }
    if (symbol != null) {
      begin = MethodHandles.insertArguments(begin, 0, symbol);
    } else {
      positions.add(0, 0);
    }
    begin =
        begin.asType(
            MethodType.methodType(
                NativeCall.class, Collections.nCopies(positions.size(), Segments.TYPE)));
    begin =
        MethodHandles.permuteArguments(
            begin,
            linked.type().changeReturnType(NativeCall.class),
            positions.stream().mapToInt(Integer::intValue).toArray());
    return RecordedHandles.wrap(linked, begin, parameters);
  }

  static NativeCall begin(Downcall downcall, @Nullable Object symbol, @Nullable Object format) {
    try {
      return NativeCall.begin(downcall.id(Segments.address(symbol), format));
    } catch (StackOverflowError | OutOfMemoryError exhausted) {
      return NativeCall.IGNORED;
    } catch (RuntimeException | LinkageError failure) {
      downcall.services.health().fail(failure);
      return NativeCall.IGNORED;
    }
  }

  private int id(long address, @Nullable Object formatSegment) {
    String text = formatSegment == null ? null : Segments.text(formatSegment);
    String conversions = text == null ? "" : Formats.conversions(text);
    if (!conversions.isEmpty() && ids.size() < MOST_VARIANTS / 2) {
      return id(new Variant(address, new Binding.Format(formatParameter(address), conversions)));
    }
    Latest known = latest;
    if (known == null || known.address() != address) {
      known = new Latest(address, id(new Variant(address, null)));
      latest = known;
    }
    return known.id();
  }

  /** Past the bound, further addresses share one id and go unnamed. */
  private int id(Variant variant) {
    Integer known = ids.get(variant);
    if (known != null) {
      return known;
    }
    Variant kept = ids.size() < MOST_VARIANTS ? variant : new Variant(0, null);
    return ids.computeIfAbsent(kept, this::register);
  }

  private int register(Variant variant) {
    Symbols.Symbol symbol = symbols.at(variant.address());
    Binding binding =
        new Binding(
            0,
            Binding.Style.FFM_DOWNCALL,
            "",
            symbol.name(),
            symbol.name(),
            symbol.library(),
            variant.address(),
            result,
            parameters,
            firstVariadic,
            variant.format(),
            stack);
    Binding registered =
        services.registry().register(binding, linkedBy, type.toMethodDescriptorString());
    pointees.expect(registered);
    return registered.method();
  }

  private int formatParameter(long address) {
    int index = Formats.parameter(symbols.at(address).name(), firstVariadic);
    boolean pointer =
        index >= 0
            && index < parameters.size()
            && parameters.get(index).kind() == NativeType.Kind.POINTER;
    return pointer ? index : -1;
  }

  /** The option's class is internal to the JDK, so its one field is read by offset. */
  private static int firstVariadic(Object[] options) {
    for (Object option : options) {
      if (option.getClass().getName().endsWith("$FirstVariadicArg")) {
        return Jdk.getInt(option, Jdk.fieldOffset(option.getClass(), "index"));
      }
    }
    return -1;
  }
}
