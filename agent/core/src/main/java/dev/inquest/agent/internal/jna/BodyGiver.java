package dev.inquest.agent.internal.jna;

import dev.inquest.recording.internal.model.NativeMethod;
import java.util.Set;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Gives some static native methods a Java body, so that probes have somewhere to go. */
final class BodyGiver extends ClassVisitor {
  private final String owner;
  private final Set<String> methods;

  BodyGiver(ClassVisitor next, String owner, Set<String> methods) {
    super(Opcodes.ASM9, next);
    this.owner = owner;
    this.methods = methods;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    if ((access & Opcodes.ACC_NATIVE) == 0 || !methods.contains(name)) {
      return super.visitMethod(access, name, descriptor, signature, exceptions);
    }
    int hidden =
        Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNTHETIC;
    String renamed = NativeMethod.PREFIX + name;
    super.visitMethod(hidden, renamed, descriptor, signature, exceptions).visitEnd();
    MethodVisitor body =
        super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions);
    body.visitCode();
    int slot = 0;
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      body.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    body.visitMethodInsn(Opcodes.INVOKESTATIC, owner, renamed, descriptor, false);
    body.visitInsn(Type.getReturnType(descriptor).getOpcode(Opcodes.IRETURN));
    body.visitMaxs(0, 0);
    body.visitEnd();
    return null;
  }
}
