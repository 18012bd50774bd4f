package dev.inquest.analyzer.internal.bindings.classfile;

import dev.inquest.analyzer.internal.finding.Culprit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a class file says, as far as bindings need it. Names are dotted.
 *
 * @param source the file or jar entry that it came from
 * @param fieldOrder the value of JNA's {@code FieldOrder} annotation; empty without one
 */
public record JavaClass(
    String name,
    @Nullable String superName,
    List<String> interfaces,
    boolean isInterface,
    String source,
    @Nullable String sourceFile,
    List<Field> fields,
    List<Method> methods,
    List<String> fieldOrder) {

  /** A field that belongs to instances. */
  public record Field(String name, Type type, boolean isPublic) {}

  /**
   * A method.
   *
   * @param line its first line; 0 without code
   */
  public record Method(String name, String descriptor, int access, int line, List<Step> code) {
    public boolean is(int flag) {
      return (access & flag) != 0;
    }
  }

  /** One of the instructions that show what a class tells JNA. */
  public sealed interface Step {}

  /** An integer, string or class literal. */
  public record Constant(Object value) implements Step {}

  /** A static field is read. */
  public record ReadStatic(String name) implements Step {}

  /** An array is made, of the length that the step before gave. */
  public record NewArray() implements Step {}

  /** An instance field is written. */
  public record Store(String field) implements Step {}

  /** A method or constructor is called. */
  public record Invoke(String owner, String name, String descriptor) implements Step {}

  /** A jump, after which a value may depend on the path taken. */
  public record Branch() implements Step {}

  /** Anything else that computes a value. */
  public record Other() implements Step {}

  /** A member of this class, as a place in source. */
  public Culprit place(String member) {
    return new Culprit(name + "." + member, sourceFile, 0);
  }

  public Stream<Method> methodsNamed(String wanted) {
    return methods.stream().filter(method -> method.name().equals(wanted));
  }

  public List<Method> nativeMethods() {
    return methods.stream().filter(method -> method.is(Opcodes.ACC_NATIVE)).toList();
  }
}
