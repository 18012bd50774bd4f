package dev.inquest.analyzer.internal.launch;

import java.util.HashMap;
import java.util.Map;

/** A slower, stricter way to run, which makes a mistake fail where it is made. */
public enum Check {
  /** HotSpot checks the arguments of every JNI function. */
  JNI,
  /** The C allocator fills new and freed blocks with patterns that the analyzer knows. */
  POISON,
  /** An inaccessible page lies behind each JNA buffer. */
  BUFFERS;

  private static final String TUNABLES = "GLIBC_TUNABLES";

  /** The same launch under this check. */
  public Launch applyTo(Launch launch) {
    return switch (this) {
      // HotSpot would print its findings on standard output, which a run does not keep.
      case JNI -> launch.withJvmOption("-Xcheck:jni").withJvmOption("-XX:+DisplayVMOutputToStderr");
      case BUFFERS -> launch.withAgentOption("guardpages", "true");
      case POISON -> launch.withEnvironment(poisoned(launch.environment()));
    };
  }

  private static Map<String, String> poisoned(Map<String, String> environment) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.putIfAbsent("MALLOC_PERTURB_", "165");
    // glibc does not fill the small blocks that go through a thread's cache.
    changed.merge(TUNABLES, "glibc.malloc.tcache_count=0", (users, ours) -> ours + ":" + users);
    changed.putIfAbsent("MallocScribble", "1");
    return changed;
  }
}
