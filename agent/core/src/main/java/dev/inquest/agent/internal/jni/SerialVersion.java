package dev.inquest.agent.internal.jni;

import dev.inquest.agent.internal.jni.Outline.Member;
import dev.inquest.agent.internal.patch.ClassFile;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.NoSuchFileException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/**
 * The default {@code serialVersionUID} of a class, as section 4.6 of the serialization
 * specification defines it. It covers the native modifier, which wrapping removes, so the original
 * is pinned.
 */
final class SerialVersion {
  static final String FIELD = "serialVersionUID";

  private static final int CLASS_FLAGS =
      Modifier.PUBLIC | Modifier.FINAL | Modifier.INTERFACE | Modifier.ABSTRACT;
  private static final int MAX_SUPERTYPES = 64;

  private SerialVersion() {}

  /** Whether wrapping would change the version under which a class is serialized. */
  static boolean needsPinning(Outline type, @Nullable ClassLoader loader) {
    for (Member field : type.fields) {
      if (field.name().equals(FIELD)) {
        return false;
      }
    }
    boolean fixedAtZero =
        (type.modifiers & Opcodes.ACC_ENUM) != 0 || type.superName.equals("java/lang/Record");
    for (Member method : type.methods) {
      if (method.is(Opcodes.ACC_NATIVE) && !method.is(Opcodes.ACC_PRIVATE)) {
        return !fixedAtZero && maybeSerializable(type, loader);
      }
    }
    return false;
  }

  static long of(Outline type) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeUTF(type.name.replace('/', '.'));
      out.writeInt(type.modifiers & CLASS_FLAGS);
      for (String implemented :
          type.interfaces.stream().map(name -> name.replace('/', '.')).sorted().toList()) {
        out.writeUTF(implemented);
      }
      writeFields(type, out);
      writeMethods(type, out);
      byte[] hash = MessageDigest.getInstance("SHA-1").digest(bytes.toByteArray());
      return ByteBuffer.wrap(hash).order(ByteOrder.LITTLE_ENDIAN).getLong();
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException("cannot compute the serial version", e);
    }
  }

  private static void writeFields(Outline type, DataOutputStream out) throws IOException {
    for (Member field : type.fields.stream().sorted(Comparator.comparing(Member::name)).toList()) {
      if (!field.is(Modifier.PRIVATE) || !field.is(Modifier.STATIC | Modifier.TRANSIENT)) {
        write(field.name(), field.access() & Modifier.fieldModifiers(), field.descriptor(), out);
      }
    }
  }

  /** The static initializer, then the constructors, then the methods. */
  private static void writeMethods(Outline type, DataOutputStream out) throws IOException {
    Comparator<Member> order =
        Comparator.comparing((Member method) -> !method.name().startsWith("<"))
            .thenComparing(Member::name)
            .thenComparing(Member::descriptor);
    for (Member method : type.methods.stream().sorted(order).toList()) {
      if (method.name().equals("<clinit>")) {
        write(method.name(), Modifier.STATIC, method.descriptor(), out);
      } else if (!method.is(Modifier.PRIVATE)) {
        write(
            method.name(),
            method.access() & Modifier.methodModifiers(),
            method.descriptor().replace('/', '.'),
            out);
      }
    }
  }

  private static void write(String name, int modifiers, String descriptor, DataOutputStream out)
      throws IOException {
    out.writeUTF(name);
    out.writeInt(modifiers);
    out.writeUTF(descriptor);
  }

  /** Reads the supertypes' class files, since loading them here would hide them from the agent. */
  private static boolean maybeSerializable(Outline type, @Nullable ClassLoader loader) {
    List<String> supertypes = new ArrayList<>(type.interfaces);
    supertypes.add(type.superName);
    try {
      for (int i = 0; i < supertypes.size(); i++) {
        String name = supertypes.get(i);
        if (i == MAX_SUPERTYPES || (name.startsWith("java/") && isSerializableInJdk(name))) {
          return true;
        }
        if (!name.startsWith("java/")) {
          ClassReader reader = read(name, loader);
          supertypes.add(reader.getSuperName());
          supertypes.addAll(List.of(reader.getInterfaces()));
        }
      }
      return false;
    } catch (IOException | ClassNotFoundException unknown) {
      return true;
    }
  }

  private static boolean isSerializableInJdk(String name) throws ClassNotFoundException {
    return Serializable.class.isAssignableFrom(
        Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader()));
  }

  private static ClassReader read(String name, @Nullable ClassLoader loader) throws IOException {
    ClassLoader source = loader == null ? ClassLoader.getPlatformClassLoader() : loader;
    try (InputStream in = source.getResourceAsStream(name + ".class")) {
      if (in == null) {
        throw new NoSuchFileException(name);
      }
      return ClassFile.reader(in.readAllBytes());
    }
  }
}
