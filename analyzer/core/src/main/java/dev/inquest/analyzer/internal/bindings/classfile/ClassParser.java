package dev.inquest.analyzer.internal.bindings.classfile;

import dev.inquest.analyzer.internal.bindings.model.JniTypes;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads a class file without loading it. */
final class ClassParser extends ClassVisitor {
  private final List<JavaClass.Field> fields = new ArrayList<>();
  private final List<JavaClass.Method> methods = new ArrayList<>();
  private final List<String> fieldOrder = new ArrayList<>();
  private final boolean keepsCode;
  private @Nullable String sourceFile;

  private ClassParser(boolean keepsCode) {
    super(Opcodes.ASM9);
    this.keepsCode = keepsCode;
  }

  /**
   * @throws IllegalArgumentException if the bytes are no class file that ASM can read
   */
  static JavaClass parse(byte[] bytes, String source) {
    try {
      ClassReader reader = new ClassReader(bytes);
      // Only code that talks to JNA is worth the memory.
      boolean usesJna = new String(bytes, StandardCharsets.ISO_8859_1).contains("jna/");
      boolean mayBeStruct = !String.valueOf(reader.getSuperName()).startsWith("java/");
      ClassParser parser = new ClassParser(usesJna);
      reader.accept(
          parser, usesJna || mayBeStruct ? ClassReader.SKIP_FRAMES : ClassReader.SKIP_CODE);
      return new JavaClass(
          dotted(reader.getClassName()),
          reader.getSuperName() == null ? null : dotted(reader.getSuperName()),
          Arrays.stream(reader.getInterfaces()).map(ClassParser::dotted).toList(),
          (reader.getAccess() & Opcodes.ACC_INTERFACE) != 0,
          source,
          parser.sourceFile,
          parser.fields,
          parser.methods,
          parser.fieldOrder);
    } catch (RuntimeException | StackOverflowError e) {
      // ASM checks nothing, so damage shows as whatever exception its reading runs into.
      throw new IllegalArgumentException("a damaged class file, or one from a newer JDK", e);
    }
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }

  @Override
  public void visitSource(@Nullable String file, @Nullable String debug) {
    sourceFile = file;
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return !descriptor.endsWith("jna/Structure$FieldOrder;")
        ? null
        : new AnnotationVisitor(Opcodes.ASM9) {
          @Override
          public AnnotationVisitor visitArray(String name) {
            return this;
          }

          @Override
          public void visit(@Nullable String name, Object value) {
            fieldOrder.add(value.toString());
          }
        };
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    if ((access & Opcodes.ACC_STATIC) == 0) {
      fields.add(
          new JavaClass.Field(
              name,
              Type.getReturnType(check("()" + descriptor)),
              (access & Opcodes.ACC_PUBLIC) != 0));
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] thrown) {
    check(descriptor);
    Objects.requireNonNull(name);
    if (keepsCode || name.equals("<init>") || name.equals("getFieldOrder")) {
      return new CodeReader(access, name, descriptor);
    }
    methods.add(new JavaClass.Method(name, descriptor, access, 0, List.of()));
    return null;
  }

  /** Fails here, and not in a later step, on a descriptor that names no type. */
  private static String check(String descriptor) {
    if (!JniTypes.isDescriptor(descriptor)) {
      throw new IllegalArgumentException(descriptor);
    }
    return descriptor;
  }

  /** Keeps a method's constants, calls and stores in order. */
  private final class CodeReader extends MethodVisitor {
    private final int access;
    private final String name;
    private final String descriptor;
    private final List<JavaClass.Step> code = new ArrayList<>();
    private int line;

    CodeReader(int access, String name, String descriptor) {
      super(Opcodes.ASM9);
      this.access = access;
      this.name = name;
      this.descriptor = descriptor;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = line == 0 ? number : line;
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
        code.add(new JavaClass.Constant(opcode - Opcodes.ICONST_0));
      } else if (opcode != Opcodes.DUP) {
        code.add(new JavaClass.Other());
      }
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      code.add(new JavaClass.Other());
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      code.add(new JavaClass.Branch());
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      code.add(
          opcode == Opcodes.NEWARRAY ? new JavaClass.NewArray() : new JavaClass.Constant(operand));
    }

    @Override
    public void visitLdcInsn(Object value) {
      code.add(new JavaClass.Constant(value));
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      if (opcode == Opcodes.ANEWARRAY) {
        code.add(new JavaClass.NewArray());
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String field, String type) {
      code.add(
          switch (opcode) {
            case Opcodes.GETSTATIC -> new JavaClass.ReadStatic(field);
            case Opcodes.PUTFIELD -> new JavaClass.Store(field);
            default -> new JavaClass.Other();
          });
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String method, String type, boolean isInterface) {
      code.add(new JavaClass.Invoke(dotted(owner), method, type));
    }

    @Override
    public void visitEnd() {
      methods.add(new JavaClass.Method(name, descriptor, access, line, List.copyOf(code)));
    }
  }
}
