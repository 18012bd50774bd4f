package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.bindings.model.JavaTypes;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** How JNA and FFM spell a C type, for the advice in a finding. */
final class Spellings {
  private Spellings() {}

  static String of(JavaBinding.Style style, CType c) {
    return style == JavaBinding.Style.FFM ? ffm(c) : jna(c);
  }

  private static String ffm(CType c) {
    return switch (ValueClass.of(c)) {
      case VOID -> "void, with FunctionDescriptor.ofVoid";
      case POINTER -> "ADDRESS";
      case AGGREGATE -> "the StructLayout of " + c.name();
      case INTEGER, FLOAT -> "JAVA_" + primitive(c).toUpperCase(Locale.ROOT);
    };
  }

  private static String jna(CType c) {
    return switch (ValueClass.of(c)) {
      case VOID -> "void";
      case POINTER -> jnaPointer(Objects.requireNonNullElse(Structs.pointee(c), CType.VOID));
      case AGGREGATE -> "a Structure that implements Structure.ByValue";
      case INTEGER, FLOAT -> followsLong(c) ? "NativeLong" : primitive(c);
    };
  }

  private static String jnaPointer(CType pointee) {
    if (pointee.resolved() instanceof CType.FunctionType) {
      return "a Callback with the same signature";
    }
    return switch (ValueClass.of(pointee)) {
      case VOID -> "Pointer";
      case POINTER -> "PointerByReference";
      case AGGREGATE ->
          Structs.layout(pointee) == null ? "Pointer" : "Pointer, or a Structure without ByValue";
      case INTEGER, FLOAT -> {
        if (pointee.size() == 1) {
          yield pointee instanceof CType.Const ? "String" : "Pointer";
        }
        String value = jna(pointee);
        yield pointee.name().endsWith("wchar_t")
            ? "WString"
            : Character.toUpperCase(value.charAt(0)) + value.substring(1) + "ByReference";
      }
    };
  }

  /** Whether its width is that of C's {@code long}, and so changes on Windows. */
  private static boolean followsLong(CType c) {
    CType.FunctionType probe = JavaTypes.function(c, List.of(), false);
    return ValueClass.of(c) == ValueClass.INTEGER
        && !c.name().endsWith("wchar_t")
        && Target.WINDOWS_X64.dataModel().translate(probe).result().size()
            != Target.LINUX_X64.dataModel().translate(probe).result().size();
  }

  private static String primitive(CType c) {
    if (ValueClass.of(c) == ValueClass.FLOAT) {
      return c.size() == 4 ? "float" : "double";
    }
    return switch ((int) c.size()) {
      case 1 -> "byte";
      case 2 -> "short";
      case 4 -> "int";
      default -> "long";
    };
  }
}
