package dev.inquest.analyzer.internal.enrich.death;

import dev.inquest.binary.internal.symbol.Demangler;

/** The names of the types that C++ code throws. */
public final class CppTypes {
  private CppTypes() {}

  /** Reads the name in a {@code std::type_info}; GCC marks one with internal linkage by a star. */
  public static String name(String mangled) {
    String type = mangled.startsWith("*") ? mangled.substring(1) : mangled;
    return switch (type) {
      case "i" -> "int";
      case "l" -> "long";
      case "Pc" -> "char*";
      case "PKc" -> "char const*";
      default -> type.matches("[NS\\d].*") ? Demangler.name("_Z" + type) : type;
    };
  }
}
