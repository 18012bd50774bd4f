package dev.inquest.analyzer.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackerTest {
  private static final byte[] TEXT = "a report\n".repeat(50).getBytes(UTF_8);
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final List<Unreadable> problems = new ArrayList<>();

  @Test
  void opensArchivesInsideArchives() throws IOException {
    unpack(zip("logs.tgz", gzip(tar("a/one.log.gz", gzip(TEXT)))));
    assertThat(problems).isEmpty();
    assertThat(files).containsOnlyKeys("in!/logs.tgz!/a/one.log.gz");
    assertThat(files.values().iterator().next()).isEqualTo(TEXT);
  }

  @Test
  void readsEveryMemberOfAppendedGzips() throws IOException {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.write(gzip(TEXT));
    both.write(gzip(TEXT));
    unpack(both.toByteArray());
    assertThat(files.get("in")).hasSize(2 * TEXT.length);
  }

  @Test
  void refusesDeepNesting() throws IOException {
    byte[] bytes = TEXT;
    for (int i = 0; i <= Limits.NESTING; i++) {
      bytes = zip("z", bytes);
    }
    unpack(bytes);
    assertThat(problems).containsExactly(new Unreadable("in", "archives nested more than 5 deep"));
  }

  @Test
  void refusesAnArchiveThatExpandsWithoutEnd() throws IOException {
    TarArchiveEntry huge = new TarArchiveEntry("zeros");
    huge.setSize(4L * Limits.HELD_BYTES);
    byte[] header = new byte[512];
    huge.writeEntryHeader(header);
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    bomb.write(gzip(header));
    byte[] zeros = gzip(new byte[8 * Limits.MIB]);
    for (int i = 0; i < 200; i++) {
      bomb.write(zeros);
    }
    unpack(bomb.toByteArray());
    assertThat(problems)
        .extracting(Unreadable::reason)
        .containsExactly("larger than the limit of 1 MiB", "it expands past the limit of 1024 MiB");
  }

  @Property(seed = "5", tries = 300)
  void aDamagedArchiveGivesAReasonAndNeverAnException(
      @ForAll @IntRange(max = 4000) int at,
      @ForAll byte value,
      @ForAll boolean cut,
      @ForAll boolean zip)
      throws IOException {
    byte[] bytes = zip ? zip("one.log", TEXT) : tar("one.log", TEXT);
    bytes[at % bytes.length] = value;
    problems.clear();
    unpack(cut ? Arrays.copyOf(bytes, at % bytes.length) : bytes);
    assertThat(problems)
        .allSatisfy(
            problem -> assertThat(problem.reason()).isNotBlank().doesNotContain("Exception"));
  }

  @Test
  void aFolderGivesEachFileOnceAndAMissingPathAReason(@TempDir Path folder) throws IOException {
    Path log = Files.write(folder.resolve("one.log"), TEXT);
    Files.createSymbolicLink(folder.resolve("loop"), folder);
    Path missing = folder.resolve("missing");
    assertThat(Inputs.list(List.of(log, folder, missing), problems::add))
        .extracting(Input::file)
        .containsExactly(log);
    assertThat(problems)
        .containsExactly(new Unreadable(missing.toString(), "no such file or folder"));
  }

  private void unpack(byte[] bytes) {
    Unpacker.unpack(
        Input.of("in", bytes),
        content -> files.put(content.source(), content.bytes(Limits.MIB)),
        problems::add);
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      out.putNextEntry(new ZipEntry(name));
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] tar(String name, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes)) {
      TarArchiveEntry entry = new TarArchiveEntry(name);
      entry.setSize(content.length);
      out.putArchiveEntry(entry);
      out.write(content);
      out.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }
}
