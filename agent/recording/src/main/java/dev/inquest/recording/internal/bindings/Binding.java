package dev.inquest.recording.internal.bindings;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What JNA or FFM was told about a C function. A variadic function has one binding, with a method
 * id of its own, for each list of argument types and each format that it was called with.
 *
 * @param method the id under which its calls are recorded
 * @param declaringClass the JNA interface or class; empty for FFM and for a bare JNA {@code
 *     Function}
 * @param javaName the Java method's name, or the symbol where there is no such method
 * @param symbol the C name; empty for a function known only by its address
 * @param library the library's path or name; empty if unknown
 * @param address the function's address, or for an upcall 0
 * @param parameters the fixed parameters, then the variadic arguments that were passed. The null
 *     that JNA appends to every variadic call is left out.
 * @param firstVariadic the index of the first variadic argument, or -1 if not declared variadic
 * @param format the conversions in the call's format string, if it seems to have one
 * @param stack the id of the stack that made an FFM descriptor or, for one in a constant, linked
 *     it, or 0 where a Java method declares it
 */
public record Binding(
    int method,
    Style style,
    String declaringClass,
    String javaName,
    String symbol,
    String library,
    long address,
    NativeType result,
    List<NativeType> parameters,
    int firstVariadic,
    @Nullable Format format,
    int stack) {

  /**
   * The attribute of a variadic call's method that names, space-separated, the Java methods that
   * did no more than hand their own variable arguments on to it.
   */
  public static final String FORWARDERS = "forwarders";

  /** The attribute that keeps apart the methods of one function that have the same Java types. */
  public static final String VARIANT = "variant";

  /** How Java reaches the function, or for the last two how native code reaches Java. */
  public enum Style {
    JNA_INTERFACE,
    JNA_DIRECT,
    FFM_DOWNCALL,
    JNA_CALLBACK,
    FFM_UPCALL;

    public boolean callsJava() {
      return this == JNA_CALLBACK || this == FFM_UPCALL;
    }
  }

  /**
   * A format string without its text.
   *
   * @param parameter the index of the argument that held it
   * @param conversions such as {@code %d%s}
   */
  public record Format(int parameter, String conversions) {}

  public boolean variadic() {
    return firstVariadic >= 0;
  }

  public Binding withMethod(int id) {
    return with(id, parameters, format);
  }

  public Binding withParameters(List<NativeType> types) {
    return with(method, List.copyOf(types), format);
  }

  public Binding withFormat(@Nullable Format other) {
    return with(method, parameters, other);
  }

  private Binding with(int id, List<NativeType> types, @Nullable Format other) {
    return new Binding(
        id,
        style,
        declaringClass,
        javaName,
        symbol,
        library,
        address,
        result,
        types,
        firstVariadic,
        other,
        stack);
  }
}
