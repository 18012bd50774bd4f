package dev.inquest.analyzer.internal.bindings.model;

import dev.inquest.binary.internal.convention.Scalars;
import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The C side of a {@code native} method: its exported names and its parameter types. */
public final class JniTypes {
  private static final String REFERENCE = "jobject";
  private static final Pattern REFERENCE_KIND =
      Pattern.compile("jobject|jstring|jclass|jthrowable|jarray|j[a-z]+Array");

  private static final String FIELD = "\\[*+(?:[ZBCSIJFD]|L[^;()]++;)";
  private static final Pattern DESCRIPTOR =
      Pattern.compile("\\((?:" + FIELD + ")*+\\)(?:V|" + FIELD + ")");

  private JniTypes() {}

  /** The name that the JVM tries first, even for an overloaded method. */
  public static String shortName(String className, String method) {
    return "Java_" + mangle(className) + "_" + mangle(method);
  }

  public static String longName(String className, String method, String descriptor) {
    return shortName(className, method)
        + "__"
        + mangle(descriptor.substring(1, descriptor.indexOf(')')));
  }

  /** Whether this is a well-formed method descriptor, as the other methods here require. */
  public static boolean isDescriptor(String text) {
    return DESCRIPTOR.matcher(text).matches();
  }

  /** The function type that the JVM calls for a method with this descriptor. */
  public static CType.FunctionType function(String descriptor) {
    List<CType> parameters = new ArrayList<>();
    parameters.add(JavaTypes.spelled("JNIEnv *", Scalars.ADDRESS));
    parameters.add(reference("this", REFERENCE));
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      parameters.add(of(parameter));
    }
    return JavaTypes.function(of(Type.getReturnType(descriptor)), parameters, false);
  }

  /** The most specific of {@code jobject}, {@code jstring} and so on; null for other types. */
  public static @Nullable String referenceKind(CType type) {
    if (type instanceof CType.Const constant) {
      return referenceKind(constant.target());
    }
    if (type instanceof CType.Alias alias) {
      return REFERENCE_KIND.matcher(alias.name()).matches()
          ? alias.name()
          : referenceKind(alias.target());
    }
    return null;
  }

  /** Whether a reference of one kind can never be of the other. */
  public static boolean excludes(String kind, String other) {
    boolean anyArray = kind.equals("jarray") || other.equals("jarray");
    return !kind.equals(other)
        && !kind.equals(REFERENCE)
        && !other.equals(REFERENCE)
        && !(anyArray && kind.endsWith("rray") && other.endsWith("rray"));
  }

  private static CType of(Type type) {
    String name = type.getClassName();
    return switch (type.getSort()) {
      case Type.VOID -> CType.VOID;
      case Type.BOOLEAN, Type.BYTE -> Scalars.integer(name, 1);
      case Type.CHAR, Type.SHORT -> Scalars.integer(name, 2);
      case Type.INT -> Scalars.INT;
      case Type.LONG -> Scalars.integer(name, 8);
      case Type.FLOAT -> Scalars.FLOAT;
      case Type.DOUBLE -> Scalars.DOUBLE;
      case Type.ARRAY ->
          reference(
              name,
              type.getDescriptor().length() == 2
                  ? "j" + type.getElementType().getClassName() + "Array"
                  : "jobjectArray");
      default -> reference(name, name.equals("java.lang.String") ? "jstring" : REFERENCE);
    };
  }

  private static CType reference(String javaName, String kind) {
    return JavaTypes.spelled(javaName, new CType.Alias(kind, Scalars.ADDRESS, null));
  }

  private static String mangle(String name) {
    StringBuilder mangled = new StringBuilder();
    for (char c : name.toCharArray()) {
      switch (c) {
        case '/', '.' -> mangled.append('_');
        case '_' -> mangled.append("_1");
        case ';' -> mangled.append("_2");
        case '[' -> mangled.append("_3");
        default ->
            mangled.append(
                c < 0x80 && Character.isLetterOrDigit(c)
                    ? String.valueOf(c)
                    : String.format(Locale.ROOT, "_0%04x", (int) c));
      }
    }
    return mangled.toString();
  }
}
