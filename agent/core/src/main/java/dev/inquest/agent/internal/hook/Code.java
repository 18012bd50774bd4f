package dev.inquest.agent.internal.hook;

import dev.inquest.bootstrap.Hook;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** The instruction sequences that fire a probe. */
record Code(MethodVisitor out) {
  private static final String HOOK = Type.getInternalName(Hook.class);

  /** Makes an object of the value on the stack; for void, pushes null. */
  void box(Type type) {
    if (type.getSort() == Type.VOID) {
      out.visitInsn(Opcodes.ACONST_NULL);
    } else if (type.getSort() < Type.ARRAY) {
      String box = boxOf(type);
      String descriptor = Type.getMethodDescriptor(Type.getObjectType(box), type);
      out.visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf", descriptor, false);
    }
  }

  /** Undoes {@link #box}. */
  void unbox(Type type) {
    if (type.getSort() == Type.VOID) {
      out.visitInsn(Opcodes.POP);
    } else if (type.getSort() >= Type.ARRAY) {
      out.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
    } else {
      String box = boxOf(type);
      String getter = type.getClassName().concat("Value");
      out.visitTypeInsn(Opcodes.CHECKCAST, box);
      out.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, box, getter, Type.getMethodDescriptor(type), false);
    }
  }

  void newArray(int length) {
    out.visitIntInsn(Opcodes.BIPUSH, length);
    out.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
  }

  /** Readies the array on the stack for a value and an {@code AASTORE}. */
  void beginElement(int index) {
    out.visitInsn(Opcodes.DUP);
    out.visitIntInsn(Opcodes.BIPUSH, index);
  }

  /** Turns a subject and an array of operands into the probe's answer. */
  void fire(Probe probe) {
    out.visitIntInsn(Opcodes.SIPUSH, probe.id());
    out.visitMethodInsn(Opcodes.INVOKESTATIC, HOOK, "at", "(I)L" + HOOK + ";", false);
    out.visitInsn(Opcodes.DUP_X2);
    out.visitInsn(Opcodes.POP);
    out.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        HOOK,
        "fire",
        "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
        false);
  }

  /** Shows a probe the receiver and the {@code long} on top of the stack, and leaves them there. */
  void fireWithReceiverAndLong(Probe probe) {
    box(Type.LONG_TYPE);
    out.visitInsn(Opcodes.DUP2);
    newArray(1);
    out.visitInsn(Opcodes.DUP_X1);
    out.visitInsn(Opcodes.SWAP);
    out.visitInsn(Opcodes.ICONST_0);
    out.visitInsn(Opcodes.SWAP);
    out.visitInsn(Opcodes.AASTORE);
    fire(probe);
    out.visitInsn(Opcodes.POP);
    unbox(Type.LONG_TYPE);
  }

  private static String boxOf(Type type) {
    return switch (type.getSort()) {
      case Type.BOOLEAN -> "java/lang/Boolean";
      case Type.INT -> "java/lang/Integer";
      case Type.LONG -> "java/lang/Long";
      default -> throw new IllegalArgumentException("no hook takes a " + type.getClassName());
    };
  }
}
