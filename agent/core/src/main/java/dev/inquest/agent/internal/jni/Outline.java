package dev.inquest.agent.internal.jni;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.FieldVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A class's name, supertypes and members, without their code. */
final class Outline extends ClassVisitor {
  /** A field or a method. */
  record Member(int access, String name, String descriptor) {
    boolean is(int flag) {
      return (access & flag) != 0;
    }
  }

  final List<Member> fields = new ArrayList<>();
  final List<Member> methods = new ArrayList<>();
  final String name;
  final String superName;
  final List<String> interfaces;

  /** As reflection reports them: for a nested class, those of its inner-class entry. */
  int modifiers;

  Outline(ClassReader reader) {
    super(Opcodes.ASM9);
    name = reader.getClassName();
    superName = reader.getSuperName();
    interfaces = List.of(reader.getInterfaces());
    modifiers = reader.getAccess();
    reader.accept(this, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
  }

  @Override
  public void visitInnerClass(String inner, String outer, String simpleName, int access) {
    if (inner.equals(name)) {
      modifiers = access;
    }
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String field, String descriptor, String signature, Object value) {
    fields.add(new Member(access, field, descriptor));
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String method, String descriptor, String signature, String[] exceptions) {
    methods.add(new Member(access, method, descriptor));
    return null;
  }
}
