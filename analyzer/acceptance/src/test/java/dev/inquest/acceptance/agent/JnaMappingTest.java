package dev.inquest.acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.acceptance.agent.Subject.Recorded;
import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JNA's direct mapping looks a native method up by its name, which wrapping changes. */
class JnaMappingTest {
  private static final String MAIN =
      """
      import com.sun.jna.*;

      public class Main {
        public interface Libc extends Library {
          long labs(long value);
        }

        static native int abs(int value);

        static native int close(int descriptor) throws LastErrorException;

        public static void main(String[] args) {
          Native.register(Main.class, "c");
          System.out.println(abs(-3) + " " + Native.load("c", Libc.class).labs(-4));
          try {
            close(-1);
          } catch (LastErrorException e) {
            System.out.println(e.getErrorCode());
          }
        }
      }
      """;

  private static Subject subject;

  @BeforeAll
  static void compile(@TempDir Path work) throws IOException {
    subject = new Subject(work, Map.of("Main.java", MAIN), "jna");
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void bothMappingsWorkAndAreRecordedOnce(int jdk) throws IOException {
    assertRecorded(subject.record(jdk, "-Djna.tmpdir=" + subject.work(), "Main"));
  }

  /** The new package's name is as long as the old, so replacing bytes relocates the classes. */
  @Test
  void soDoThoseOfARelocatedJna() throws IOException {
    Path moved = Files.createDirectory(subject.work().resolve("moved"));
    write(
        moved.resolve("Main.class"),
        relocate(read(Files.newInputStream(subject.work().resolve("classes/Main.class")))));
    write(
        moved.resolve("Main$Libc.class"),
        relocate(read(Files.newInputStream(subject.work().resolve("classes/Main$Libc.class")))));
    try (ZipFile jna = new ZipFile(Product.jars(List.of("jna")).get(0).toFile())) {
      for (ZipEntry entry :
          jna.stream().filter(file -> file.getName().endsWith(".class")).toList()) {
        write(moved.resolve(relocate(entry.getName())), relocate(read(jna.getInputStream(entry))));
      }
      String dispatch =
          "com/sun/jna/" + com.sun.jna.Platform.RESOURCE_PREFIX + "/libjnidispatch.so";
      relocateLibrary(read(jna.getInputStream(jna.getEntry(dispatch))), moved);
    }

    assertRecorded(
        subject.record(17, "-cp", moved.toString(), "-Djna.boot.library.path=" + moved, "Main"));
  }

  /** Symbols are hashed and cannot be renamed in place, so a second library jumps to them. */
  private static void relocateLibrary(String bytes, Path folder) throws IOException {
    Path original = folder.resolve("libdispatch-of-test-jna.so");
    write(
        original,
        relocate(bytes).replace("../build/libjnidispatch.so", "libdispatch-of-test-jna.so"));
    String jumps =
        Pattern.compile("Java_com_sun_jna_(\\w+)")
            .matcher(bytes)
            .results()
            .map(
                name ->
                    "void %s(void); void Java_org_own_jna_%s(void) { %1$s(); }\n"
                        .formatted(name.group(), name.group(1)))
            .distinct()
            .collect(Collectors.joining());
    Files.writeString(folder.resolve("jumps.c"), jumps);
    Finished.run(
            folder,
            Needs.program("gcc"),
            "-O2",
            "-shared",
            "-fPIC",
            "-o",
            "libjnidispatch.so",
            "jumps.c",
            original,
            "-Wl,-rpath," + folder)
        .succeeded();
  }

  private static void assertRecorded(Recorded run) throws IOException {
    assertThat(run.process()).isEqualTo(new Finished(0, "3 4\n9\n", ""));
    assertThat(run.recording().calls())
        .extracting(call -> call.method().boundary(), call -> call.method().name(), Call::outcome)
        .containsExactly(
            tuple(Boundary.JNA_DIRECT, "abs", Call.Outcome.RETURNED),
            tuple(Boundary.JNA_INTERFACE, "labs", Call.Outcome.RETURNED),
            tuple(Boundary.JNA_DIRECT, "close", Call.Outcome.THREW));
  }

  private static String relocate(String bytes) {
    return bytes.replace("com/sun/jna", "org/own/jna").replace("com.sun.jna", "org.own.jna");
  }

  private static String read(InputStream in) throws IOException {
    try (in) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    }
  }

  private static void write(Path file, String bytes) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, bytes, StandardCharsets.ISO_8859_1);
  }
}
