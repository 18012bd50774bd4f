package dev.inquest.analyzer.internal.evidence;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A library or executable in the dead process.
 *
 * @param base the address of its first mapping
 * @param end the address just past it, or {@code base} if unknown
 * @param buildId its ELF build id or Mach-O UUID in lower-case hex, where the report has one
 */
public record LoadedModule(
    String path, long base, long end, @Nullable String buildId, boolean deleted, Citation at) {
  public String name() {
    return Words.fileName(path);
  }

  public boolean contains(long address) {
    return Long.compareUnsigned(address - base, end - base) < 0;
  }

  static List<LoadedModule> of(List<Mapping> mappings) {
    Map<String, LoadedModule> files = new LinkedHashMap<>();
    Set<String> code = new HashSet<>();
    for (Mapping mapping : mappings) {
      String path = mapping.path();
      if (path == null || !mapping.isFile()) {
        continue;
      }
      LoadedModule seen = files.get(path);
      // A file that was first mapped as data, for its symbols, starts again where it is loaded.
      boolean starts = seen == null || (mapping.offset() == 0 && seen.end != mapping.start());
      if (seen == null || (starts && !code.contains(path))) {
        files.put(
            path,
            new LoadedModule(
                path, mapping.start(), mapping.end(), null, mapping.deleted(), mapping.at()));
      } else if (!starts) {
        files.put(
            path, new LoadedModule(path, seen.base, mapping.end(), null, seen.deleted, seen.at));
      }
      if (mapping.isExecutable() || mapping.permissions().isEmpty()) {
        code.add(path);
      }
    }
    files.keySet().retainAll(code);
    return List.copyOf(files.values());
  }
}
