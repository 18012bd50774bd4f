package dev.inquest.agent.internal.jni;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.agent.internal.patch.ClassFile;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import org.junit.jupiter.api.Test;

class ClassScanTest {
  @SuppressWarnings("unused")
  protected static final class Varied extends Base implements Comparable<Varied>, Cloneable {
    static final Object INITIALIZED = new Object();
    private static int hidden;
    private transient long handle;
    protected volatile String[] names;
    private int count;

    Varied(int count) {}

    private Varied() {}

    public synchronized native void open(String path);

    static native long open(int... modes);

    private native void close();

    @Override
    public int compareTo(Varied other) {
      return 0;
    }
  }

  static class Base implements Serializable {}

  static final class Plain implements Runnable {
    @Override
    public native void run();
  }

  @Test
  void theSerialVersionIsTheJdks() throws IOException {
    assertThat(SerialVersion.of(outline(Varied.class)))
        .isEqualTo(ObjectStreamClass.lookup(Varied.class).getSerialVersionUID());
  }

  @Test
  void onlyASerializableClassHasItsVersionPinned() throws IOException {
    assertThat(SerialVersion.needsPinning(outline(Varied.class), getClass().getClassLoader()))
        .isTrue();
    assertThat(SerialVersion.needsPinning(outline(Plain.class), getClass().getClassLoader()))
        .isFalse();
  }

  @Test
  void theQuickScanAgreesWithAsmOnTheJdksClasses() throws IOException {
    Path lang =
        FileSystems.getFileSystem(java.net.URI.create("jrt:/"))
            .getPath("modules/java.base/java/lang");
    int withNatives = 0;
    try (Stream<Path> files = Files.walk(lang)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        ClassReader reader = ClassFile.reader(bytes);
        boolean expected =
            new Outline(reader).methods.stream().anyMatch(method -> method.is(Modifier.NATIVE));
        assertThat(NativeScan.declaresNative(bytes)).as("%s", file).isEqualTo(expected);
        withNatives += expected ? 1 : 0;
      }
    }
    assertThat(withNatives).isGreaterThan(10);
  }

  private static Outline outline(Class<?> type) throws IOException {
    return new Outline(new ClassReader(type.getName()));
  }
}
