package dev.inquest.agent.internal.jni;

import dev.inquest.agent.internal.patch.ClassFile;
import dev.inquest.agent.internal.record.Methods;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives each native method a prefixed name and puts a recording method in its place. The JVM drops
 * the prefix when it looks for the C function, and in {@code RegisterNatives}.
 */
final class NativeWrapper extends ClassVisitor {
  private static final int KEPT_FLAGS =
      Opcodes.ACC_STATIC | Opcodes.ACC_NATIVE | Opcodes.ACC_VARARGS;
  private static final int HIDDEN = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC;

  private final ClassFile type;
  private final Methods methods;
  private final @Nullable Long serialVersion;
  private final @Nullable String origin;
  private Map<String, String> attributes = Map.of();
  private boolean needsFrames;

  /** The serial version, if given, becomes a field. */
  NativeWrapper(ClassVisitor next, ClassFile type, Methods methods, @Nullable Long serialVersion) {
    super(Opcodes.ASM9, next);
    this.type = type;
    this.methods = methods;
    this.serialVersion = serialVersion;
    this.origin = type.origin();
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      String signature,
      String superName,
      String[] interfaces) {
    needsFrames = (version & 0xffff) >= Opcodes.V1_6;
    super.visit(version, access, name, signature, superName, interfaces);
  }

  @Override
  public void visitSource(@Nullable String source, String debug) {
    if (source != null) {
      attributes = Map.of(NativeMethod.SOURCE_FILE, source);
    }
    super.visitSource(source, debug);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    if ((access & Opcodes.ACC_NATIVE) == 0) {
      return super.visitMethod(access, name, descriptor, signature, exceptions);
    }
    // JNA's direct mapping reads the native method's exceptions, for LastErrorException.
    super.visitMethod(
            access & KEPT_FLAGS | HIDDEN,
            NativeMethod.PREFIX + name,
            descriptor,
            signature,
            exceptions)
        .visitEnd();
    NativeMethod method = describe(access, name, descriptor);
    MethodVisitor wrapper =
        super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions);
    // The annotations pass through to the wrapper before its code is written.
    return new MethodVisitor(Opcodes.ASM9, wrapper) {
      @Override
      public void visitEnd() {
        new WrapperCode(wrapper, type.name(), method).write(methods.register(method), needsFrames);
        super.visitEnd();
      }
    };
  }

  @Override
  public void visitEnd() {
    if (serialVersion != null) {
      int access = HIDDEN | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
      super.visitField(access, SerialVersion.FIELD, "J", null, serialVersion).visitEnd();
    }
    super.visitEnd();
  }

  private NativeMethod describe(int access, String name, String descriptor) {
    List<Kind> parameters = new ArrayList<>();
    for (Type parameter : Type.getArgumentTypes(descriptor)) {
      parameters.add(Kind.ofDescriptor(parameter.getDescriptor()));
    }
    return new NativeMethod(
        Boundary.JNI,
        type.name().replace('/', '.'),
        name,
        descriptor,
        (access & Opcodes.ACC_STATIC) != 0,
        parameters,
        Kind.ofDescriptor(Type.getReturnType(descriptor).getDescriptor()),
        null,
        origin,
        attributes);
  }
}
