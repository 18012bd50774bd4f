package dev.inquest.analyzer.internal.bindings.classfile;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A JNA interface, or a class with directly mapped methods.
 *
 * @param library the name that it is loaded by; null unless the code has it as a constant
 * @param remapped whether it is loaded with a mapper, which may rename functions or change types
 */
public record JnaLibrary(JavaClass type, @Nullable String library, boolean remapped) {
  private static final Map<String, String> PLATFORM_NAMES =
      Map.of("C_LIBRARY_NAME", "c", "MATH_LIBRARY_NAME", "m");
  private static final Set<String> MAPPER_OPTIONS = Set.of("function-mapper", "type-mapper");

  /** Those of a class path, except JNA's own. */
  public static List<JnaLibrary> findAll(ClassPath path) {
    Map<String, JnaLibrary> found = new TreeMap<>();
    for (JavaClass type : path.classes()) {
      if (!isPartOfJna(type)) {
        type.methods().forEach(method -> findLoads(path, type, method.code(), found));
      }
    }
    for (JavaClass type : path.classes()) {
      if (type.isInterface()
          && !isPartOfJna(type)
          && JnaTypes.is(path, type.name(), "Library", "win32.StdCallLibrary")) {
        found.putIfAbsent(type.name(), new JnaLibrary(type, null, false));
      }
    }
    return found.values().stream().filter(each -> !each.functions().isEmpty()).toList();
  }

  public static boolean isPartOfJna(JavaClass type) {
    return type.name().contains("com.sun.jna.");
  }

  /** The methods that stand for C functions. */
  public List<JavaClass.Method> functions() {
    return type.isInterface()
        ? type.methods().stream().filter(method -> method.is(Opcodes.ACC_ABSTRACT)).toList()
        : type.nativeMethods();
  }

  private static void findLoads(
      ClassPath path, JavaClass caller, List<JavaClass.Step> code, Map<String, JnaLibrary> found) {
    int start = 0;
    for (int i = 0; i < code.size(); i++) {
      if (code.get(i) instanceof JavaClass.Invoke call
          && call.owner().endsWith("jna.Native")
          && Set.of("load", "loadLibrary", "register").contains(call.name())) {
        List<JavaClass.Step> before = code.subList(start, i);
        boolean namesClass = call.descriptor().contains("Ljava/lang/Class;");
        String loaded = namesClass ? lastClass(before) : null;
        for (JavaClass type : bound(path, caller, call, loaded)) {
          found.putIfAbsent(
              type.name(), new JnaLibrary(type, libraryName(before, call), hasMapper(caller)));
        }
        start = i + 1;
      }
    }
  }

  /** An interface with those that it extends, or the class that is registered. */
  private static List<JavaClass> bound(
      ClassPath path, JavaClass caller, JavaClass.Invoke call, @Nullable String loaded) {
    if (call.name().equals("register")) {
      JavaClass registered = loaded == null ? caller : path.find(loaded);
      return registered == null ? List.of() : List.of(registered);
    }
    return (loaded == null ? Set.<String>of() : path.ancestry(loaded))
        .stream()
            .map(path::find)
            .filter(type -> type != null && type.isInterface() && !isPartOfJna(type))
            .toList();
  }

  private static @Nullable String lastClass(List<JavaClass.Step> steps) {
    String name = null;
    for (JavaClass.Step step : steps) {
      if (step instanceof JavaClass.Constant c
          && c.value() instanceof Type literal
          && literal.getSort() == Type.OBJECT) {
        name = literal.getClassName();
      }
    }
    return name;
  }

  /** The name is the last thing computed before the call, or before its class literal. */
  private static @Nullable String libraryName(List<JavaClass.Step> steps, JavaClass.Invoke call) {
    int at = steps.size() - 1;
    if (!call.name().equals("register")) {
      if (call.descriptor().startsWith("(Ljava/lang/Class;")) {
        return "c";
      }
      while (at >= 0 && lastClass(steps.subList(at, at + 1)) == null) {
        at--;
      }
      at--;
    } else if (at > 0
        && steps.get(at) instanceof JavaClass.Invoke get
        && get.name().equals("getInstance")) {
      at--;
    }
    if (at < 0) {
      return null;
    }
    if (steps.get(at) instanceof JavaClass.ReadStatic read) {
      return PLATFORM_NAMES.get(read.name());
    }
    return steps.get(at) instanceof JavaClass.Constant c && c.value() instanceof String name
        ? name
        : null;
  }

  private static boolean hasMapper(JavaClass caller) {
    return caller.methods().stream()
        .flatMap(method -> method.code().stream())
        .anyMatch(
            step ->
                step instanceof JavaClass.Constant c
                    && MAPPER_OPTIONS.contains(c.value().toString()));
  }
}
