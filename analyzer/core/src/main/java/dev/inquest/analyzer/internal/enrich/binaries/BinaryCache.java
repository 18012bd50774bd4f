package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.open.Binaries;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The binaries that one thread opened last, so that a thousand crashes read a library once. */
final class BinaryCache {
  private static final int MOST_KEPT = 32;

  private record Key(String source, long modified, List<Path> folders) {}

  private final Map<Key, Opened> recent = new LinkedHashMap<>(MOST_KEPT, 1, true);

  /** What a file holds: no binaries if it is missing, and why not if it is unreadable. */
  record Opened(List<Binary> binaries, @Nullable BinaryException failure) {}

  Opened open(Path file, List<Path> folders) {
    File plain = file.toFile();
    return plain.isFile()
        ? get(file.toString(), plain, folders, () -> Binaries.openAll(file, folders))
        : new Opened(List.of(), null);
  }

  /** The binaries under a name, read from {@code file} unless they are at hand. */
  Opened get(String source, File file, List<Path> folders, Supplier<List<Binary>> reader) {
    Key key = new Key(source, file.lastModified(), folders);
    Opened opened = recent.computeIfAbsent(key, any -> read(reader));
    if (recent.size() > MOST_KEPT) {
      recent.remove(recent.keySet().iterator().next());
    }
    return opened;
  }

  private static Opened read(Supplier<List<Binary>> reader) {
    try {
      return new Opened(reader.get(), null);
    } catch (BinaryException e) {
      return new Opened(List.of(), e);
    }
  }
}
