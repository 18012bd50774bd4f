package dev.inquest.recording.internal.resources;

/** What an entry of the resource table stands for. Recordings store the ordinal. */
public enum ResourceKind {
  /** An object or block that a native call returned, known by inference or from a profile. */
  HANDLE("handle"),
  JNA_MEMORY("JNA Memory"),
  DIRECT_BUFFER("direct buffer"),
  /** The label is the file's path. */
  MAPPED_FILE("mapped file"),
  UNSAFE_MEMORY("Unsafe block"),
  ARENA_MEMORY("memory segment"),
  /** A JNA callback's trampoline, or an FFM upcall stub. */
  CALLBACK("callback");

  private final String noun;

  ResourceKind(String noun) {
    this.noun = noun;
  }

  /** What a report calls it. */
  public String noun() {
    return noun;
  }
}
