package dev.inquest.acceptance.output;

import dev.inquest.acceptance.harness.Folders;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A real crash whose thread name and command line are full of markup and terminal escapes. */
final class HostileCrash {
  static final String MARKUP =
      "<img src=x onerror=alert(1)></script>[a](http://b.test) **c** `d` | @e";
  static final String ESCAPES = "\033]0;title\007\033[2J\u202e";
  static final String SECRET = "hunter2hunter2";

  private static Path evidence;

  private HostileCrash() {}

  /** The folder that the run left; the program runs once for all tests. */
  static synchronized Path evidence() throws Exception {
    if (evidence == null) {
      Path work =
          Files.createTempDirectory(
              Needs.checkout().resolve("analyzer/acceptance/target"), "hostile");
      String main =
          """
          public class Main {
            static native long peek(long address);
            public static void main(String[] args) throws Exception {
              System.loadLibrary("native");
              Thread thread = new Thread(() -> peek(0x3e7470697263733cL), args[0] + "\\033]0;title\\007\\033[2J\\u202e");
              thread.start();
              thread.join();
            }
          }
          """;
      String code =
          """
          #include <jni.h>
          JNIEXPORT jlong JNICALL Java_Main_peek(JNIEnv *env, jclass type, jlong address) {
            return *(volatile jlong *) address;
          }
          """;
      evidence =
          Program.of(work, 17, Map.of("Main.java", main, "native.c", code))
              .withJvmOptions("-Ddb.password=" + SECRET, "-Dcache=/home/marav/cache")
              .withArguments(MARKUP)
              .watch()
              .evidence();
    }
    return evidence;
  }

  static Path log() throws Exception {
    return Folders.only(evidence(), "hs_err.*");
  }
}
