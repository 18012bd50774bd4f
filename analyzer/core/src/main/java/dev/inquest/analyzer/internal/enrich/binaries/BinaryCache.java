package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.open.Binaries;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The binaries that one thread opened last, so that a thousand crashes read a library once. */
final class BinaryCache {
  private static final int MOST_KEPT = 32;

  private record Key(String source, long modified, List<Path> folders) {}

  private final Map<Key, List<Binary>> recent = new LinkedHashMap<>(MOST_KEPT, 1, true);

  /** The binaries in a file; none if it is missing or unreadable. */
  List<Binary> open(Path file, List<Path> folders) {
    File plain = file.toFile();
    return plain.isFile()
        ? get(file.toString(), plain, folders, () -> Binaries.openAll(file, folders))
        : List.of();
  }

  /** The binaries under a name, read from {@code file} unless they are at hand. */
  List<Binary> get(String source, File file, List<Path> folders, Supplier<List<Binary>> reader) {
    Key key = new Key(source, file.lastModified(), folders);
    List<Binary> binaries = recent.get(key);
    if (binaries == null) {
      try {
        binaries = reader.get();
      } catch (BinaryException | UncheckedIOException e) {
        binaries = List.of();
      }
      recent.put(key, binaries);
      if (recent.size() > MOST_KEPT) {
        recent.remove(recent.keySet().iterator().next());
      }
    }
    return binaries;
  }
}
