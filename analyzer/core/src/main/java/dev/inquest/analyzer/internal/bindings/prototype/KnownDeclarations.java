package dev.inquest.analyzer.internal.bindings.prototype;

import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.binary.internal.convention.Scalars;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file of C declarations for 64-bit Linux, one to a line, each parsed when it is first needed. It
 * may hold typedefs, structs and functions. A function pointer needs a typedef, and a struct that
 * is not defined is opaque.
 */
public final class KnownDeclarations {
  private static final Pattern STRUCT = Pattern.compile("(struct \\w+) \\{(.*)};");
  private static final Pattern CALLBACK = Pattern.compile("typedef (.+)\\(\\*(\\w+)\\)\\((.*)\\);");
  private static final Pattern TYPEDEF = Pattern.compile("typedef (.+[ *])(\\w+);");
  private static final Pattern FUNCTION = Pattern.compile("(.+?[ *])(\\w+)\\((.*)\\);");
  private static final Pattern MEMBER = Pattern.compile("(.+[ *])(\\w+)(?:\\[(\\d+)])?");

  private final String source;
  private final Map<String, Supplier<CType>> types = new HashMap<>();
  private final Map<String, Supplier<Declaration>> functions = new TreeMap<>();

  KnownDeclarations(String name, String text) {
    source = "inquest:" + name;
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank() && !lines.get(i).startsWith("//")) {
        index(lines.get(i), new Citation(source, i + 1));
      }
    }
  }

  public Set<String> functions() {
    return functions.keySet();
  }

  public @Nullable Declaration declaration(String function) {
    Supplier<Declaration> declaration = functions.get(function);
    return declaration == null ? null : declaration.get();
  }

  private void index(String line, Citation at) {
    if (line.endsWith("};")) {
      MatchResult struct = match(STRUCT, line);
      types.put(struct.group(1), () -> struct(struct.group(1), struct.group(2)));
    } else if (line.startsWith("typedef ") && line.endsWith(");")) {
      MatchResult m = match(CALLBACK, line);
      types.put(
          m.group(2), () -> new CType.Alias(m.group(2), Scalars.pointerTo(function(m)), null));
    } else if (line.startsWith("typedef ")) {
      MatchResult m = match(TYPEDEF, line);
      types.put(m.group(2), () -> new CType.Alias(m.group(2), type(m.group(1)), null));
    } else {
      MatchResult m = match(FUNCTION, line);
      String origin = "Inquest's table of standard functions";
      functions.put(m.group(2), () -> new Declaration(m.group(2), function(m), origin, at));
    }
  }

  private CType.FunctionType function(MatchResult declaration) {
    String list = declaration.group(3);
    List<CType.Parameter> parameters = new ArrayList<>();
    for (String parameter : list.split(", ", -1)) {
      if (!parameter.equals("void") && !parameter.equals("...")) {
        MatchResult m = match(MEMBER, parameter);
        parameters.add(new CType.Parameter(m.group(2), type(m.group(1))));
      }
    }
    return new CType.FunctionType(type(declaration.group(1)), parameters, list.endsWith("..."));
  }

  private CType struct(String name, String body) {
    List<Layout.Member> members = new ArrayList<>();
    for (String member : body.strip().split("; ?")) {
      MatchResult m = match(MEMBER, member);
      // A pointer to the struct itself stays opaque, which ends the recursion.
      CType type =
          m.group(1).equals(name + " *") ? Scalars.pointerTo(opaque(name)) : type(m.group(1));
      members.add(
          Structs.member(
              m.group(2),
              m.group(3) == null ? type : new CType.ArrayType(type, Long.parseLong(m.group(3)))));
    }
    return Structs.aggregate(name, Structs.arrange(name, false, members, Structs.NATURAL, null));
  }

  private CType type(String spelling) {
    String name = spelling.strip();
    if (name.endsWith("*")) {
      return Scalars.pointerTo(type(name.substring(0, name.length() - 1)));
    }
    if (name.startsWith("const ")) {
      return new CType.Const(type(name.substring("const ".length())));
    }
    Supplier<CType> defined = types.get(name);
    return defined != null
        ? defined.get()
        : name.startsWith("struct ") ? opaque(name) : builtIn(name);
  }

  private static CType opaque(String name) {
    return new CType.Aggregate(name, 0, Optional::empty);
  }

  private CType builtIn(String name) {
    CType.Encoding encoding =
        name.startsWith("unsigned ") ? CType.Encoding.UNSIGNED : CType.Encoding.SIGNED;
    return switch (name.replace("unsigned ", "")) {
      case "void" -> CType.VOID;
      case "float" -> Scalars.FLOAT;
      case "double" -> Scalars.DOUBLE;
      case "char" -> new CType.Scalar(name, 1, encoding);
      case "short" -> new CType.Scalar(name, 2, encoding);
      case "int" -> new CType.Scalar(name, 4, encoding);
      case "long", "long long" -> new CType.Scalar(name, 8, encoding);
      default -> throw new IllegalStateException(source + " uses the unknown type " + name);
    };
  }

  private MatchResult match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new IllegalStateException(source + " has a malformed declaration: " + text);
    }
    return matcher;
  }
}
