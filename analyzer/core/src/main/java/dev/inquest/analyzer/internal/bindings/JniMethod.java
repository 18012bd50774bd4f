package dev.inquest.analyzer.internal.bindings;

import dev.inquest.analyzer.internal.bindings.classfile.JavaClass;
import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.bindings.model.JavaTypes;
import dev.inquest.analyzer.internal.bindings.model.JniTypes;
import dev.inquest.analyzer.internal.evidence.Citation;
import java.util.List;

/** A method that JNI implements. Instances are equal only to themselves. */
final class JniMethod {
  private final JavaClass owner;
  private final JavaClass.Method method;

  private JniMethod(JavaClass owner, JavaClass.Method method) {
    this.owner = owner;
    this.method = method;
  }

  static List<JniMethod> allOf(List<JavaClass> classes) {
    return classes.stream()
        .flatMap(type -> type.nativeMethods().stream().map(each -> new JniMethod(type, each)))
        .toList();
  }

  JavaClass owner() {
    return owner;
  }

  JavaClass.Method method() {
    return method;
  }

  String shortName() {
    return JniTypes.shortName(owner.name(), method.name());
  }

  String longName() {
    return JniTypes.longName(owner.name(), method.name(), method.descriptor());
  }

  JavaBinding binding(String symbol) {
    return new JavaBinding(
        JavaBinding.Style.JNI,
        symbol,
        JniTypes.function(method.descriptor()),
        null,
        owner.place(method.name()),
        Citation.of(owner.source()));
  }

  @Override
  public String toString() {
    return JavaTypes.simpleName(owner.name()) + "." + method.name();
  }
}
