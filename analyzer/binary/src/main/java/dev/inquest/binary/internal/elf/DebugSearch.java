package dev.inquest.binary.internal.elf;

import dev.inquest.binary.internal.io.Cursor;
import dev.inquest.binary.internal.io.MappedFiles;
import dev.inquest.binary.internal.model.BinaryException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Where to look for the separate debug file of an ELF binary: by build id and by {@code
 * .gnu_debuglink}, beside the binary, in the given folders and in the system's folder.
 */
public final class DebugSearch {
  private static final String SYSTEM = "/usr/lib/debug";

  /** As gdb's {@code debug-file-directory}: some distributions keep debug files elsewhere. */
  private final Path system =
      Path.of(
          System.getenv()
              .getOrDefault("INQUEST_DEBUG_DIR", System.getProperty("inquest.debugDir", SYSTEM)));

  private final List<Path> folders;

  public DebugSearch(List<Path> folders) {
    this.folders = List.copyOf(folders);
  }

  /** The debug file whose build id, or failing that whose checksum, proves that it belongs. */
  @Nullable ElfFile find(ElfFile binary, @Nullable Path location) {
    String buildId = binary.buildId();
    List<Path> candidates = new ArrayList<>(byBuildId(buildId));
    long checksum = -1;
    ElfFile.Section link = binary.section(".gnu_debuglink");
    if (link != null) {
      Cursor data = binary.data(link);
      candidates.addAll(byName(data.string(), location));
      checksum = data.seek((data.position() + 3) & ~3).u32();
    }
    if (location != null) {
      candidates.addAll(byName(location.getFileName() + ".debug", location));
      candidates.addAll(byName(location.getFileName().toString(), null));
    }
    for (Path candidate : candidates) {
      ElfFile debug = open(candidate);
      if (debug != null
          && DebugSections.present(debug)
          && (buildId != null ? buildId.equals(debug.buildId()) : checksum == checksum(debug))) {
        return debug;
      }
    }
    return null;
  }

  /** The file into which {@code dwz} moved what several debug files have in common. */
  @Nullable ElfFile findShared(ElfFile debug) {
    ElfFile.Section link = debug.section(".gnu_debugaltlink");
    if (link == null) {
      return null;
    }
    Cursor data = debug.data(link);
    String name = data.string();
    String buildId = HexFormat.of().formatHex(data.bytes(data.remaining()));
    List<Path> candidates = new ArrayList<>(byBuildId(buildId));
    try {
      candidates.add(Path.of(debug.file().source()).resolveSibling(name));
      for (Path folder : folders) {
        candidates.add(folder.resolve(name.replace(SYSTEM + "/", "")));
      }
    } catch (InvalidPathException e) {
      return null;
    }
    for (Path candidate : candidates) {
      ElfFile shared = open(candidate);
      if (shared != null && buildId.equals(shared.buildId())) {
        return shared;
      }
    }
    return null;
  }

  /** The paths under which folders in the layout of {@code /usr/lib/debug} keep a build. */
  public List<Path> byBuildId(@Nullable String buildId) {
    List<Path> paths = new ArrayList<>();
    // A crash report may give any text as a build id, and it must not lead out of the folders.
    if (buildId != null
        && buildId.length() > 2
        && buildId.chars().allMatch(HexFormat::isHexDigit)) {
      String name = buildId.substring(0, 2) + "/" + buildId.substring(2);
      for (Path folder : folders) {
        paths.add(folder.resolve(".build-id/" + name));
        paths.add(folder.resolve(".build-id/" + name + ".debug"));
        paths.add(folder.resolve(name + ".debug"));
      }
      paths.add(system.resolve(".build-id/" + name + ".debug"));
    }
    return paths;
  }

  private List<Path> byName(String name, @Nullable Path location) {
    List<Path> paths = new ArrayList<>();
    if (!name.chars().allMatch(c -> c >= ' ' && c < 0x7f && c != '/' && c != '\\')) {
      return paths;
    }
    Path home = location == null ? null : location.toAbsolutePath().getParent();
    if (home != null) {
      paths.add(home.resolve(name));
      paths.add(home.resolve(".debug").resolve(name));
      paths.add(system.resolve(home.getRoot().relativize(home)).resolve(name));
    }
    folders.forEach(folder -> paths.add(folder.resolve(name)));
    return paths;
  }

  private static @Nullable ElfFile open(Path file) {
    if (!Files.isRegularFile(file)) {
      return null;
    }
    try {
      ByteBuffer bytes = MappedFiles.map(file, file.toString());
      return ElfFile.isElf(bytes) ? new ElfFile(bytes, file.toString()) : null;
    } catch (BinaryException e) {
      // A candidate that cannot be read cannot be shown to belong.
      return null;
    }
  }

  private static long checksum(ElfFile file) {
    CRC32 crc = new CRC32();
    crc.update(file.file().buffer());
    return crc.getValue();
  }
}
