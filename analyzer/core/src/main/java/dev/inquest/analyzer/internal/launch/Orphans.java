package dev.inquest.analyzer.internal.launch;

import java.io.IOException;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Pid 1 inherits every orphan of its container, and each stays a zombie until pid 1 waits for it.
 * The JDK has no API to wait for a child that it did not start, so this calls its internal one,
 * which the command's jar opens in its manifest.
 */
final class Orphans {
  private Orphans() {}

  /** Collects every dead child but the command, whose status belongs to its {@link Process}. */
  static void reap(ProcessHandle command) {
    ProcessHandle.current()
        .children()
        .filter(child -> child.pid() != command.pid() && isZombie(child.pid()))
        .forEach(child -> waitFor(child.pid()));
  }

  private static boolean isZombie(long pid) {
    try {
      String stat =
          Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
      return stat.startsWith(") Z", stat.lastIndexOf(')'));
    } catch (IOException gone) {
      return false;
    }
  }

  private static boolean waitFor(long pid) {
    try {
      Method wait =
          Class.forName("java.lang.ProcessHandleImpl")
              .getDeclaredMethod("waitForProcessExit0", long.class, boolean.class);
      wait.setAccessible(true);
      wait.invoke(null, pid, true);
      return true;
    } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
      return false;
    }
  }
}
