package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.binding.Registry;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.model.Kind;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Java types of a JNA function or callback, and what follows from them.
 *
 * @param firstVariadic the index of the first variadic argument, or -1
 */
record Signature(
    JnaCopy jna, JnaTypes types, List<Class<?>> parameters, Class<?> result, int firstVariadic) {
  /** The function or callback that a signature belongs to. */
  record Subject(
      Binding.Style style, @Nullable Method method, String symbol, String library, long address) {
    String declaringClass() {
      return method == null ? "" : method.getDeclaringClass().getName();
    }
  }

  String descriptor() {
    return MethodType.methodType(result, parameters).toMethodDescriptorString();
  }

  List<Kind> parameterKinds() {
    return parameters.stream().map(type -> kind(type, types.parameter(type))).toList();
  }

  /** JNA copies a returned string or array, after which its address is gone. */
  Kind resultKind() {
    Kind kind = kind(result, types.result(result));
    boolean copied = result.isArray() || jna.is("Callback", result);
    return copied ? Kind.OBJECT : kind;
  }

  Binding describe(Subject subject, int id, Binding.@Nullable Format format) {
    Method method = subject.method();
    return new Binding(
        id,
        subject.style(),
        subject.declaringClass(),
        method == null ? subject.symbol() : method.getName(),
        subject.symbol(),
        subject.library(),
        subject.address(),
        types.result(result),
        parameters.stream().map(types::parameter).toList(),
        firstVariadic,
        format,
        0);
  }

  /** Runs an action again for each of its structs whose layout JNA has yet to work out. */
  void whenLayoutsAreKnown(Runnable action) {
    Stream.concat(parameters.stream(), Stream.of(result))
        .map(types::structure)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(structure -> jna.layouts.whenDerived(structure, action));
  }

  private Kind kind(Class<?> type, NativeType mapped) {
    if (mapped.kind() != NativeType.Kind.POINTER) {
      return Registry.kind(mapped);
    } else if (type == String.class || jna.is("WString", type)) {
      return Kind.STRING;
    } else if (type.isArray() && type.getComponentType().isPrimitive()) {
      return Kind.ARRAY;
    }
    return Buffer.class.isAssignableFrom(type) ? Kind.BUFFER : Kind.POINTER;
  }
}
