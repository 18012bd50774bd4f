package dev.inquest.binary.internal.model;

import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A C or C++ type. */
public sealed interface CType {
  CType VOID = new VoidType();

  /** The type much as source would spell it, such as {@code const char *}. */
  String name();

  /** In bytes; 0 for void, functions and incomplete types. */
  long size();

  /** The type under any typedefs and {@code const}. */
  default CType resolved() {
    return this;
  }

  /** The function that this type points at, or null if it is no function pointer. */
  default @Nullable FunctionType pointedFunction() {
    return resolved() instanceof Pointer pointer
            && pointer.target().resolved() instanceof FunctionType function
        ? function
        : null;
  }

  /** The absent type. */
  record VoidType() implements CType {
    @Override
    public String name() {
      return "void";
    }

    @Override
    public long size() {
      return 0;
    }
  }

  /** How the bits of a scalar are read. {@code char} is a one-byte signed or unsigned integer. */
  enum Encoding {
    SIGNED,
    UNSIGNED,
    BOOLEAN,
    FLOAT,
    OTHER
  }

  /** A built-in type, under the compiler's name for it, such as {@code long unsigned int}. */
  record Scalar(String name, long size, Encoding encoding) implements CType {}

  /** An enumeration. */
  record EnumType(String name, long size) implements CType {}

  /** A pointer or a C++ reference. */
  record Pointer(CType target, long size) implements CType {
    @Override
    public String name() {
      return target instanceof FunctionType function
          ? function.spell("(*)")
          : pointerTo(target.name());
    }

    private static String pointerTo(String name) {
      return name + (name.endsWith("*") ? "*" : " *");
    }
  }

  /** An array; a flexible one has a count of 0. */
  record ArrayType(CType element, long count) implements CType {
    @Override
    public String name() {
      return element.name() + "[" + count + "]";
    }

    @Override
    public long size() {
      return element.size() * count;
    }
  }

  /** A typedef. */
  record Alias(String name, CType target, @Nullable SourcePlace declared) implements CType {
    @Override
    public long size() {
      return target.size();
    }

    @Override
    public CType resolved() {
      return target.resolved();
    }
  }

  /** A {@code const} type. Other qualifiers are dropped. */
  record Const(CType target) implements CType {
    @Override
    public String name() {
      return target instanceof Pointer ? target.name() + " const" : "const " + target.name();
    }

    @Override
    public long size() {
      return target.size();
    }

    @Override
    public CType resolved() {
      return target.resolved();
    }
  }

  /** A struct, class or union. Its members are read on demand, since types refer to themselves. */
  record Aggregate(String name, long statedSize, Supplier<Optional<Layout>> definition)
      implements CType {
    /** Where a source file only declares the type, the size is that of its definition elsewhere. */
    @Override
    public long size() {
      return statedSize > 0 ? statedSize : definition.get().map(Layout::size).orElse(0L);
    }

    /** Null for an opaque type. */
    public @Nullable Layout layout() {
      return definition.get().orElse(null);
    }
  }

  /** A parameter; its name is empty where the debug information has none. */
  record Parameter(String name, CType type) {}

  /** The type of a function. A C function without a prototype is not called variadic. */
  record FunctionType(CType result, List<Parameter> parameters, boolean variadic) implements CType {
    @Override
    public String name() {
      return spell("");
    }

    @Override
    public long size() {
      return 0;
    }

    /** A declaration under a name: {@code int printf(const char *, ...)}. */
    public String spell(String declarator) {
      StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
      parameters.forEach(parameter -> list.add(parameter.type().name()));
      if (variadic) {
        list.add("...");
      }
      String returned = result.name();
      return returned + (returned.endsWith("*") ? "" : " ") + declarator + list;
    }
  }
}
