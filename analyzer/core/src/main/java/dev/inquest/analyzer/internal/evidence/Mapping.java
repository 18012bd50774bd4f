package dev.inquest.analyzer.internal.evidence;

import org.jspecify.annotations.Nullable;

/**
 * A range of the dead process's address space.
 *
 * @param end the address just past it
 * @param permissions as Linux prints them, such as {@code r-xp}; empty if unknown
 * @param offset where it starts in its file
 * @param path the file, or a name such as {@code [heap]}; null if anonymous
 * @param deleted whether the file had been unlinked or replaced
 */
public record Mapping(
    long start,
    long end,
    String permissions,
    long offset,
    @Nullable String path,
    boolean deleted,
    Citation at) {
  /** The path of the VM's compiled code, in a map that the VM itself drew up. */
  public static final String CODE_CACHE = "[code cache]";

  /** The path of the page that compiled code reads to learn of a safepoint, in such a map. */
  public static final String POLLING_PAGE = "[polling page]";

  public boolean contains(long address) {
    return Long.compareUnsigned(address - start, end - start) < 0;
  }

  public boolean isFile() {
    return path != null && !path.startsWith("[");
  }

  public boolean isExecutable() {
    return permissions.indexOf('x') >= 0;
  }

  public boolean isWritable() {
    return permissions.indexOf('w') >= 0;
  }

  public boolean isInaccessible() {
    return permissions.startsWith("---");
  }
}
