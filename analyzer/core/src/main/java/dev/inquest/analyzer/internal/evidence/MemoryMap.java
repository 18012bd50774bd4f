package dev.inquest.analyzer.internal.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The dead process's address space.
 *
 * @param complete whether an address in no mapping was unmapped. Windows and macOS list only
 *     libraries, and any list may be cut short
 */
public record MemoryMap(List<Mapping> mappings, boolean complete) {
  public static final MemoryMap NONE = new MemoryMap(List.of(), false);

  public MemoryMap {
    mappings = List.copyOf(mappings);
  }

  public @Nullable Mapping find(long address) {
    for (Mapping mapping : mappings) {
      if (mapping.contains(address)) {
        return mapping;
      }
    }
    return null;
  }

  /** One module for each file that has executable code mapped, in order of address. */
  public List<LoadedModule> modules() {
    return LoadedModule.of(mappings);
  }
}
