package dev.inquest.agent.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrariesTest {
  @Test
  void findsEachLibraryInAMemoryMap(@TempDir Path folder) throws IOException {
    Path maps =
        Files.writeString(
            folder.resolve("maps"),
            """
            1000-2000 r--p 00000000 08:01 7    /opt/my app/liba.so (deleted)
            2000-3000 r-xp 00001000 08:01 7    /opt/my app/liba.so (deleted)
            3000-4000 rw-p 00000000 00:00 0
            4000-5000 rw-p 00002000 08:01 7    /opt/my app/liba.so (deleted)
            6000-7000 r--s 00000000 08:01 8    /data/index.bin
            ffff8000-ffff9000 r-xp 00000000 08:01 9    /lib/libb.so
            ffffffffff600000-ffffffffff601000 --xp 00000000 00:00 0    [vsyscall]
            """);

    assertThat(MappedLibrary.read(maps.toFile()))
        .containsExactly(
            new MappedLibrary("/opt/my app/liba.so", 0x1000, 0x5000),
            new MappedLibrary("/lib/libb.so", 0xffff8000L, 0xffff9000L));
  }

  @Test
  void readsTheBuildIdOfALibraryWhoseFileIsGone() throws IOException, InterruptedException {
    MappedLibrary libc =
        MappedLibrary.read().stream()
            .filter(library -> library.path().contains("/libc.so"))
            .findFirst()
            .orElseThrow();
    Process readelf =
        new ProcessBuilder(Needs.program("readelf").toString(), "-n", libc.path()).start();
    String notes = new String(readelf.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    readelf.waitFor();

    assertThat(notes).contains("Build ID: " + BuildIds.of(libc.path(), 0) + "\n");
    assertThat(BuildIds.of("/no/such/file.so", libc.start()))
        .isEqualTo(BuildIds.of(libc.path(), 0));
  }
}
