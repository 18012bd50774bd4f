package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.open.Binaries;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the entry of a jar that a temporary library was unpacked from. */
final class JarLibraries {
  private static final int HEAD_BYTES = 8192;
  private static final int MOST_LIBRARY_BYTES = 512 << 20;

  private final BinaryCache cache;
  private final List<Path> folders;
  private final BuildCheck check;

  JarLibraries(BinaryCache cache, List<Path> folders, BuildCheck check) {
    this.cache = cache;
    this.folders = folders;
    this.check = check;
  }

  /** Loaders give the copy a random name, so entries are told apart by their content. */
  @Nullable Binary find(Path jar, boolean nested) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = entry.getName();
        if (nested ? !name.endsWith(".jar") : !BinaryFinder.isLibraryName(name)) {
          continue;
        }
        try (InputStream in = zip.getInputStream(entry)) {
          Binary found = nested ? findNested(jar, name, in) : read(jar, name, in);
          if (found != null) {
            return found;
          }
        }
      }
      return null;
    } catch (IOException | IllegalArgumentException e) {
      // A class path often names files that are gone, or are no jars.
      return null;
    }
  }

  /** Executable jars of Spring Boot hold their dependencies as jars. */
  private @Nullable Binary findNested(Path jar, String name, InputStream in) throws IOException {
    try (ZipInputStream inner = new ZipInputStream(in)) {
      for (ZipEntry entry = inner.getNextEntry(); entry != null; entry = inner.getNextEntry()) {
        Binary found =
            BinaryFinder.isLibraryName(entry.getName())
                ? read(jar, name + "!/" + entry.getName(), inner)
                : null;
        if (found != null) {
          return found;
        }
      }
      return null;
    }
  }

  private @Nullable Binary read(Path jar, String name, InputStream in) throws IOException {
    String source = jar + "!/" + name;
    byte[] head = in.readNBytes(HEAD_BYTES);
    if (!check.mayMatch(head, source)) {
      return null;
    }
    return cache
        .get(
            source,
            jar.toFile(),
            folders,
            () -> Binaries.read(whole(head, in, source), source, folders))
        .binaries()
        .stream()
        .filter(binary -> check.of(binary) != Match.NONE)
        .findFirst()
        .orElse(null);
  }

  private static byte[] whole(byte[] head, InputStream rest, String source) {
    long most = Math.min(MOST_LIBRARY_BYTES, Runtime.getRuntime().maxMemory() / 4);
    try {
      return new SequenceInputStream(new ByteArrayInputStream(head), rest).readNBytes((int) most);
    } catch (IOException e) {
      throw BinaryException.damaged(source, String.valueOf(e.getMessage()));
    }
  }
}
