package dev.inquest.analyzer.internal.bindings.classfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.bindings.model.JniTypes;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.binary.internal.convention.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged classes and jars are named, and the rest is read. */
class ClassPathTest {
  /** Gives the damage something to work on. */
  static class Sample {
    public int[] counts = new int[3];

    native long read(String name, byte[] out);
  }

  @Test
  void namesWhatItCannotReadAndGoesOn(@TempDir Path folder) throws IOException {
    Path text = Files.writeString(folder.resolve("notes.jar"), "no jar");
    byte[] inner = jar(Map.of("Sample.class", sample(), "Cut.class", Arrays.copyOf(sample(), 40)));
    byte[] tooDeep = jar(Map.of("deeper.jar", inner));
    Path fat =
        Files.write(
            folder.resolve("fat.jar"), jar(Map.of("lib/a.jar", inner, "lib/b.jar", tooDeep)));

    ClassPath path =
        ClassPath.read(List.of(text, folder.resolve("gone"), fat), Target.LINUX_X64, List.of());

    assertThat(path.classes())
        .singleElement()
        .satisfies(type -> assertThat(type.nativeMethods()).hasSize(1));
    assertThat(path.unreadable())
        .extracting(Unreadable::reason)
        .containsExactlyInAnyOrder(
            "not a jar, or a damaged one",
            "no such file or folder",
            "a damaged class file, or one from a newer JDK",
            "jars are nested more than 2 deep");
  }

  @Property(seed = "41", tries = 2000)
  void aDamagedClassIsRefusedOrUsable(@ForAll @IntRange(max = 9999) int at, @ForAll byte value)
      throws IOException {
    byte[] bytes = sample();
    bytes[at % bytes.length] = value;
    JavaClass type;
    try {
      type = ClassParser.parse(bytes, "Sample.class");
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageContaining("damaged");
      return;
    }
    for (JavaClass.Method method : type.nativeMethods()) {
      assertThat(JniTypes.longName(type.name(), method.name(), method.descriptor()))
          .matches("Java_\\w+");
      assertThat(JniTypes.function(method.descriptor()).parameters())
          .hasSizeGreaterThanOrEqualTo(2);
    }
  }

  private static byte[] sample() throws IOException {
    try (InputStream in = Sample.class.getResourceAsStream("ClassPathTest$Sample.class")) {
      return in.readAllBytes();
    }
  }

  private static byte[] jar(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
