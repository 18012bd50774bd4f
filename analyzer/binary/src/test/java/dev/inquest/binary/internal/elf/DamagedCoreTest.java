package dev.inquest.binary.internal.elf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.Toolchain;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Whatever the damage to a core, every query either answers or says that it is damaged. */
class DamagedCoreTest {
  private static final int HEADERS_AND_NOTES = 6000;
  private static Path folder;
  private static byte[] whole;

  @BeforeContainer
  static void dumpCore() throws IOException {
    folder = Files.createTempDirectory(Path.of("target"), "core").toAbsolutePath();
    Path program =
        new Toolchain(folder)
            .build("trap", "gcc", "trap.c", "int main(void) { __builtin_trap(); }");
    Path core = folder.resolve("core");
    Toolchain.run(
        "gdb",
        "-batch",
        "-nx",
        "-ex",
        "run",
        "-ex",
        "generate-core-file " + core,
        "-ex",
        "echo",
        program);
    Needs.that(Files.exists(core), "permission for gdb to trace its child");
    whole = Files.readAllBytes(core);
    assertThat(new CoreFile(core, "core").files())
        .extracting(CoreFile.MappedFile::path)
        .contains(program.toString());
  }

  @Property(seed = "43", tries = 300)
  void damageGivesAnAnswerOrAMessage(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    byte[] bytes = whole.clone();
    int notes =
        (int)
            new ElfFile(ByteBuffer.wrap(whole), "core")
                .segments(ElfFile.PT_NOTE)
                .get(0)
                .fileOffset();
    for (int left = 40; left > 0; left--) {
      int at = (random.nextInt(8) == 0 ? 0 : notes) + random.nextInt(HEADERS_AND_NOTES);
      bytes[Math.min(at, bytes.length - 1)] = (byte) random.nextInt();
    }
    Path file = Files.write(folder.resolve("damaged"), bytes);
    try {
      CoreFile core = new CoreFile(file, "damaged");
      core.pid();
      core.files();
      core.regions().forEach(region -> core.memory(region.start(), 64));
      assertThat(core.stop(List.of()).registers()).isNotEmpty();
    } catch (BinaryException e) {
      assertThat(e.getMessage()).startsWith("damaged: ").doesNotContain("Exception");
    }
  }
}
