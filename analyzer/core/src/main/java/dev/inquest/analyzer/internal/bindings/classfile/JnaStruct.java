package dev.inquest.analyzer.internal.bindings.classfile;

import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.model.SourcePlace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the class files of a JNA {@code Structure} say about its layout.
 *
 * @param lineage the class and its superclasses below JNA's own, the topmost first
 */
record JnaStruct(List<JavaClass> lineage) {
  private static final JavaClass.Step ALIGN_NONE = new JavaClass.Constant(1);

  static JnaStruct of(ClassPath path, String name) throws JnaTypes.Unknown {
    List<JavaClass> lineage = new ArrayList<>();
    for (String next = name; !next.matches(".*jna\\.(Structure|Union)"); ) {
      JavaClass type = path.find(next);
      if (type == null || type.superName() == null || lineage.contains(type)) {
        throw new JnaTypes.Unknown(next + " is not on the class path");
      }
      lineage.add(0, type);
      next = type.superName();
    }
    if (lineage.isEmpty()) {
      throw new JnaTypes.Unknown("a plain Structure has no layout until it is called with one");
    }
    return new JnaStruct(lineage);
  }

  /** The class that declares the fields, and not a {@code ByValue} subclass of it. */
  String name() {
    return declaringClass().name();
  }

  @Nullable SourcePlace declared() {
    JavaClass type = declaringClass();
    int line = type.methodsNamed("<init>").mapToInt(JavaClass.Method::line).min().orElse(0);
    return type.sourceFile() == null ? null : new SourcePlace(type.sourceFile(), line);
  }

  /** The public fields in the order that JNA is told. A union needs no order. */
  List<JavaClass.Field> fields() throws JnaTypes.Unknown {
    Map<String, JavaClass.Field> declared = new LinkedHashMap<>();
    Set<String> order = new LinkedHashSet<>();
    for (JavaClass type : lineage) {
      type.fields().stream()
          .filter(JavaClass.Field::isPublic)
          .forEach(f -> declared.put(f.name(), f));
      List<String> own = orderIn(type);
      if (own.containsAll(order) && !own.isEmpty()) {
        order.clear();
      }
      own.stream().filter(declared::containsKey).forEach(order::add);
    }
    if (lineage.stream().anyMatch(JnaStruct::choosesFields)) {
      throw new JnaTypes.Unknown("the fields of " + name() + " are chosen at run time");
    }
    if (declared.size() == 1 || String.valueOf(lineage.get(0).superName()).endsWith("Union")) {
      return List.copyOf(declared.values());
    }
    if (declared.isEmpty() || order.size() != declared.size()) {
      throw new JnaTypes.Unknown(
          "the field order of " + name() + " is incomplete or computed at run time");
    }
    return order.stream().map(declared::get).toList();
  }

  /** The step that gives an array field its length in a constructor, or null. */
  JavaClass.@Nullable Step lengthOf(JavaClass.Field field) {
    List<JavaClass.Step> code = constructors();
    for (int i = 3; i < code.size(); i++) {
      if (code.get(i).equals(new JavaClass.Store(field.name()))
          && code.get(i - 1) instanceof JavaClass.NewArray
          && !(code.get(i - 3) instanceof JavaClass.Branch)) {
        return code.get(i - 2);
      }
    }
    return null;
  }

  /** 1 if a constructor asks for {@code ALIGN_NONE}. */
  int mostAlignment() {
    List<JavaClass.Step> code = constructors();
    for (int i = 1; i < code.size(); i++) {
      if (code.get(i) instanceof JavaClass.Invoke call
          && code.get(i - 1).equals(ALIGN_NONE)
          && call.descriptor().endsWith("I)V")
          && (call.name().equals("setAlignType") || call.owner().endsWith("jna.Structure"))) {
        return 1;
      }
    }
    return Structs.NATURAL;
  }

  private JavaClass declaringClass() {
    return lineage.stream()
        .filter(type -> type.fields().stream().anyMatch(JavaClass.Field::isPublic))
        .reduce((upper, lower) -> lower)
        .orElse(lineage.get(0));
  }

  /** Portable bindings drop or swap members according to the platform. */
  private static boolean choosesFields(JavaClass type) {
    return type.methodsNamed("getFieldList").findAny().isPresent()
        || type.methodsNamed("getFieldOrder")
            .anyMatch(
                method ->
                    !type.fieldOrder().isEmpty() || method.code().contains(new JavaClass.Branch()));
  }

  /** From the annotation, from {@code getFieldOrder}, or from a constant list that it returns. */
  private static List<String> orderIn(JavaClass type) {
    if (!type.fieldOrder().isEmpty() || type.methodsNamed("getFieldOrder").findAny().isEmpty()) {
      return type.fieldOrder();
    }
    List<String> returned = strings(type, "getFieldOrder");
    return returned.isEmpty() ? strings(type, "<clinit>") : returned;
  }

  private static List<String> strings(JavaClass type, String method) {
    return type.methodsNamed(method)
        .flatMap(found -> found.code().stream())
        .map(step -> step instanceof JavaClass.Constant c && c.value() instanceof String s ? s : "")
        .filter(text -> !text.isEmpty())
        .toList();
  }

  private List<JavaClass.Step> constructors() {
    return lineage.stream()
        .flatMap(type -> type.methodsNamed("<init>"))
        .flatMap(constructor -> constructor.code().stream())
        .toList();
  }
}
