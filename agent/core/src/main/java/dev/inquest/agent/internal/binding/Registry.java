package dev.inquest.agent.internal.binding;

import dev.inquest.agent.internal.record.Methods;
import dev.inquest.agent.internal.record.Recorder;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.BindingWriter;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives a JNA or FFM function its method id, and writes down what its binding declares. */
public final class Registry {
  private final Recorder recorder;
  private final BindingWriter writer;
  private final Map<Integer, Binding> written = new HashMap<>();

  public Registry(Recorder recorder) {
    this.recorder = recorder;
    this.writer = new BindingWriter(recorder.file());
  }

  /**
   * Registers a function under its C name, and returns its binding with the id filled in.
   *
   * @param descriptor the Java types of its parameters and result
   */
  public Binding register(
      Binding binding,
      String declaringClass,
      String descriptor,
      List<Kind> parameters,
      Kind result) {
    Map<String, String> attributes = new HashMap<>();
    attributes.put(Binding.VARIANT, variant(binding));
    if (binding.variadic() || binding.format() != null) {
      attributes.put(Binding.FORWARDERS, forwarders());
    }
    NativeMethod method =
        new NativeMethod(
            boundary(binding.style()),
            declaringClass,
            name(binding),
            descriptor,
            true,
            parameters,
            result,
            binding.library().isEmpty() ? null : binding.library(),
            recorder.origins().of(declaringClass),
            attributes);
    Binding registered = binding.withMethod(recorder.methods().register(method));
    publish(registered);
    return registered;
  }

  /** Registers a function whose values are all recorded as {@link #kind} says. */
  public Binding register(Binding binding, String declaringClass, String descriptor) {
    List<Kind> parameters = binding.parameters().stream().map(Registry::kind).toList();
    return register(binding, declaringClass, descriptor, parameters, kind(binding.result()));
  }

  /** Writes a binding, or what has been learnt about it since. */
  public synchronized void publish(Binding binding) {
    if (binding.method() == Methods.NONE) {
      return;
    }
    Binding before = written.put(binding.method(), binding);
    if ((before == null || !before.equals(binding)) && !writer.write(binding)) {
      recorder.health().dropped("bindings had no room");
    }
  }

  /** How a number of this type is recorded; a pointer, unless the caller knows better. */
  public static Kind kind(NativeType type) {
    return switch (type.kind()) {
      case VOID -> Kind.VOID;
      case POINTER -> Kind.POINTER;
      case STRUCT -> Kind.OBJECT;
      case FLOAT -> type.size() == Float.BYTES ? Kind.FLOAT : Kind.DOUBLE;
      case INTEGER ->
          switch (type.size()) {
            case Byte.BYTES -> Kind.BYTE;
            case Short.BYTES -> Kind.SHORT;
            case Integer.BYTES -> Kind.INT;
            default -> Kind.LONG;
          };
    };
  }

  private static String name(Binding binding) {
    if (!binding.symbol().isEmpty()) {
      return binding.symbol();
    }
    return binding.javaName().isEmpty()
        ? "0x" + Long.toHexString(binding.address())
        : binding.javaName();
  }

  private static Boundary boundary(Binding.Style style) {
    return switch (style) {
      case JNA_INTERFACE -> Boundary.JNA_INTERFACE;
      case JNA_DIRECT -> Boundary.JNA_DIRECT;
      case FFM_DOWNCALL -> Boundary.FFM;
      case JNA_CALLBACK, FFM_UPCALL -> Boundary.CALLBACK;
    };
  }

  private static String variant(Binding binding) {
    Binding.Format format = binding.format();
    StringBuilder variant = new StringBuilder().append(binding.firstVariadic());
    for (NativeType parameter : binding.parameters()) {
      variant.append(' ').append(parameter.kind() == NativeType.Kind.STRUCT ? parameter.size() : 0);
    }
    return variant.append(' ').append(format == null ? "" : format.conversions()).toString();
  }

  /**
   * A recorded stack has no signatures, so the methods that take {@code Object...} are named here.
   */
  private static String forwarders() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .filter(frame -> frame.getDescriptor().contains("[Ljava/lang/Object;)"))
                    .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                    .limit(16)
                    .collect(Collectors.joining(" ")));
  }
}
