package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.binding.Formats;
import dev.inquest.agent.internal.binding.Registry;
import dev.inquest.agent.internal.binding.Services;
import dev.inquest.agent.internal.hook.Operand;
import dev.inquest.agent.internal.hook.Operands;
import dev.inquest.agent.internal.hook.Probe;
import dev.inquest.agent.internal.hook.Splice;
import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.calls.CallSlot;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Records the calls of JNA's {@code Function}, which interface mapping goes through, at the point
 * where the arguments have been converted.
 */
final class InterfaceCalls extends Probe {
  /** The field that the patch adds to {@code Function} for this probe's cache. */
  static final String FIELD = NativeMethod.PREFIX + "variants";

  /** Past this many variants of one function, formats are no longer told apart. */
  private static final int MOST_FORMATS = 256;

  private static final int MOST_VARIANTS = 512;

  private static final int METHOD = 0;
  private static final int RESULT_TYPE = 1;
  private static final int ORIGINALS = 2;
  private static final int OPTIONS = 3;
  private static final int CACHE = 4;
  private static final int FUNCTION = 5;
  private static final int CONVERTED = 6;

  private final Services services;
  private final JnaValues values;

  /** One way of calling a function. It holds no class, so that none is kept from unloading. */
  private record Variant(long key, int id, Kind[] kinds) {}

  private static final class Variants {
    final String symbol;
    final int knownFormat;
    final Map<Long, Variant> byKey = new ConcurrentHashMap<>();
    @Nullable Variant last;

    Variants(String symbol) {
      this.symbol = symbol;
      this.knownFormat = Formats.parameter(symbol, -1);
    }
  }

  InterfaceCalls(Services services, JnaValues values) {
    super(services.health());
    this.services = services;
    this.values = values;
  }

  Splice splice() {
    return Splice.aroundCall(
        "invoke(Ljava/lang/reflect/Method;",
        "invoke([Ljava/lang/Object;Ljava/lang/Class;ZI)",
        this,
        Operand.argument(0),
        Operand.argument(2),
        Operand.argument(3),
        Operand.argument(4),
        Operand.field(FIELD));
  }

  @Override
  protected @Nullable Object replace(@Nullable Object ignored, Operands operands) {
    @Nullable Object[] converted = (Object[]) operands.get(CONVERTED);
    @Nullable Object[] originals =
        operands.nullable(ORIGINALS) instanceof Object[] given ? given : converted;
    Variant variant = variant(operands, originals);
    if (variant == null) {
      services.health().dropped("JNA calls had too many different argument types");
      return ignored;
    }
    NativeCall call = NativeCall.begin(variant.id());
    Kind[] kinds = variant.kinds();
    for (int i = 0; i < kinds.length; i++) {
      values.add(call, kinds[i], converted[i], originals[i]);
    }
    return call;
  }

  private @Nullable Variant variant(Operands operands, @Nullable Object[] arguments) {
    Variants variants =
        operands.nullable(CACHE) instanceof Variants known
            ? known
            : attachCache(operands.get(FUNCTION));
    Method method = (Method) operands.nullable(METHOD);
    int firstVariadic = method != null && method.isVarArgs() ? method.getParameterCount() - 1 : -1;
    int formatAt = variants.knownFormat >= 0 ? variants.knownFormat : firstVariadic - 1;
    String conversions =
        formatAt >= 0 && formatAt < arguments.length && variants.byKey.size() < MOST_FORMATS
            ? conversions(arguments[formatAt], variants.knownFormat >= 0)
            : null;
    long key = System.identityHashCode(method != null ? method : operands.nullable(RESULT_TYPE));
    for (Object argument : arguments) {
      key = CallSlot.mix(key, argument == null ? 1 : argument.getClass().hashCode());
    }
    key = CallSlot.mix(key, Objects.hashCode(conversions));
    Variant variant = variants.last;
    if (variant == null || variant.key() != key) {
      variant = variants.byKey.get(key);
      if (variant == null && variants.byKey.size() < MOST_VARIANTS) {
        Binding.Format format =
            conversions == null ? null : new Binding.Format(formatAt, conversions);
        variant =
            register(
                key,
                variants.symbol,
                operands,
                signature(operands, arguments, firstVariadic),
                format);
        variants.byKey.put(key, variant);
      }
      variants.last = variant;
    }
    return variant;
  }

  /** A string with no conversion is a format only to a function that is known to take one. */
  static @Nullable String conversions(@Nullable Object argument, boolean known) {
    boolean wide = argument != null && argument.getClass().getName().endsWith(".WString");
    String found =
        argument instanceof String || wide ? Formats.conversions(String.valueOf(argument)) : null;
    return found == null || (found.isEmpty() && !known) ? null : found;
  }

  private static Variants attachCache(Object function) {
    JnaCopy jna = JnaCopy.holding(function.getClass());
    Variants variants = new Variants(jna.symbol(function));
    Jdk.putReference(function, Jdk.fieldOffset(jna.type("Function"), FIELD), variants);
    return variants;
  }

  /** The declared types, except where the declaration leaves the type to the argument. */
  private static Signature signature(
      Operands operands, @Nullable Object[] arguments, int firstVariadic) {
    JnaCopy jna = JnaCopy.holding(operands.get(FUNCTION).getClass());
    Class<?>[] declared =
        operands.nullable(METHOD) instanceof Method method
            ? method.getParameterTypes()
            : new Class<?>[0];
    int fixed = firstVariadic >= 0 ? firstVariadic : declared.length;
    boolean terminated =
        firstVariadic >= 0 && arguments.length > fixed && arguments[arguments.length - 1] == null;
    List<Class<?>> parameters = new ArrayList<>();
    for (int i = 0; i < arguments.length - (terminated ? 1 : 0); i++) {
      Class<?> type = i < fixed ? declared[i] : Object.class;
      Object argument = arguments[i];
      if (type == Object.class) {
        type =
            argument == null || jna.pointer.isInstance(argument)
                ? jna.pointer
                : argument.getClass();
      } else if (argument != null
          && Modifier.isAbstract(type.getModifiers())
          && jna.structure.isInstance(argument)) {
        type = argument.getClass();
      }
      parameters.add(type);
    }
    Class<?> result = operands.nullable(RESULT_TYPE) instanceof Class<?> type ? type : void.class;
    return new Signature(
        jna, jna.types((Map<?, ?>) operands.get(OPTIONS)), parameters, result, firstVariadic);
  }

  private Variant register(
      long key,
      String symbol,
      Operands operands,
      Signature signature,
      Binding.@Nullable Format format) {
    Object function = operands.get(FUNCTION);
    JnaCopy jna = signature.jna();
    Signature.Subject subject =
        new Signature.Subject(
            Binding.Style.JNA_INTERFACE,
            (Method) operands.nullable(METHOD),
            symbol,
            jna.library(function),
            values.address(function));
    List<Kind> kinds = signature.parameterKinds();
    Registry registry = services.registry();
    int id =
        registry
            .register(
                signature.describe(subject, 0, format),
                subject.declaringClass(),
                signature.descriptor(),
                kinds,
                signature.resultKind())
            .method();
    signature.whenLayoutsAreKnown(() -> registry.publish(signature.describe(subject, id, format)));
    return new Variant(key, id, kinds.toArray(new Kind[0]));
  }
}
