package dev.inquest.analyzer.internal.bindings.model;

import dev.inquest.binary.internal.convention.Scalars;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Says in C what Java types are once they have crossed a boundary. */
public final class JavaTypes {
  private static final CType TEXT = new CType.Const(Scalars.CHAR);

  private JavaTypes() {}

  /** A type under the name that Java source gives it, without package or enclosing class. */
  public static CType spelled(String javaName, CType type) {
    return new CType.Alias(simpleName(javaName), type, null);
  }

  public static String simpleName(String javaName) {
    String name = javaName.replaceFirst("\\$(By(Value|Reference))$", "#$1");
    int start = Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1;
    return name.substring(start).replace('#', '.');
  }

  public static CType.FunctionType function(
      CType result, List<CType> parameters, boolean variadic) {
    return new CType.FunctionType(
        result, parameters.stream().map(type -> new CType.Parameter("", type)).toList(), variadic);
  }

  /** A primitive as JNA maps it: {@code boolean} is an int, and {@code char} a {@code wchar_t}. */
  public static @Nullable CType jnaPrimitive(String name, Target target) {
    return switch (name) {
      case "void" -> CType.VOID;
      case "boolean" -> new CType.Scalar(name, 4, CType.Encoding.BOOLEAN);
      case "byte" -> Scalars.integer(name, 1);
      case "short" -> Scalars.integer(name, 2);
      case "char" -> Scalars.integer(name, target.dataModel().wcharSize());
      case "int" -> Scalars.INT;
      case "long" -> Scalars.integer(name, 8);
      case "float" -> Scalars.FLOAT;
      case "double" -> Scalars.DOUBLE;
      default -> null;
    };
  }

  /** What JNA puts behind a pointer for a value of this class; void if it could be anything. */
  public static CType jnaPointee(String javaName, Target target) {
    String name = simpleName(javaName);
    return switch (name) {
      case "String" -> TEXT;
      case "WString" -> new CType.Const(Scalars.integer("wchar_t", target.dataModel().wcharSize()));
      case "PointerByReference", "String[]", "WString[]", "Pointer[]" -> Scalars.ADDRESS;
      case "NativeLongByReference" -> Scalars.integer("long", target.dataModel().longSize());
      case "byte[]", "ByteBuffer", "char[]", "CharBuffer", "boolean[]" -> CType.VOID;
      default -> {
        String element = name.replaceFirst("(\\[]|ByReference|Buffer)$", "");
        CType primitive = jnaPrimitive(element.toLowerCase(Locale.ROOT), target);
        yield primitive == null || element.equals(name) ? CType.VOID : primitive;
      }
    };
  }

  /** Whether Java itself reads or writes through this pointer, as it does for a string. */
  public static boolean isDereferenced(CType type) {
    CType pointee = Structs.pointee(type);
    return pointee != null && (ValueClass.of(pointee) != ValueClass.VOID || isArray(type));
  }

  public static boolean isText(CType type) {
    return Structs.pointee(type) instanceof CType.Const;
  }

  public static boolean isArray(CType type) {
    return type.name().endsWith("[]") || type.name().endsWith("Buffer");
  }
}
