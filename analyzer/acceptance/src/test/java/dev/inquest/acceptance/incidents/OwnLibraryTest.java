package dev.inquest.acceptance.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.analyzer.internal.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Libraries other than the reference runtime: with a profile alone, and with the header alone. */
class OwnLibraryTest {
  @TempDir Path work;

  @Test
  void aProfileAloneTiesACounterToTheCallThatFaults() throws Exception {
    Program program =
        program(
            """
            static native int open(int owner);
            static native void close(int owner);
            static void churn() { for (int i = 9000; i < 9600; i++) { open(i); close(i); } }
            """,
            "churn();",
            """
            #include <sys/mman.h>
            static long *table;
            static int next;
            JNIEXPORT jint Java_Main_open(JNIEnv *env, jclass type, jint owner) {
              if (!table) {
                table = mmap(0, 8192, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
                mprotect(table, 4096, PROT_READ | PROT_WRITE);
              }
              table[next] = owner;
              return next++;
            }
            JNIEXPORT void Java_Main_close(JNIEnv *env, jclass type, jint owner) {}
            """);
    String profile =
        profile(
            "counter slot limit=512",
            "allocates open result owner=arg1",
            "returns close owner=arg1");

    Report report = program.watch(profile).report();

    assertThat(Reference.verdict(report)).isEqualTo("index-out-of-bounds likely; -");
    assertThat(Product.text(report)).contains("Main.churn", "taking id 512", "not recycled");
    assertThat(program.watch(profile, "guard=true").err()).contains("slot 512 is past the limit");
  }

  @Test
  void aProfileAloneSeesAnErrorOverwritten() throws Exception {
    Program program =
        program(
            """
            static native void fail(String kind);
            static native long fetch();
            static native void drop(long error);
            static void careless() { fail("KeyError"); }
            """,
            "careless(); fail(\"Timeout\"); drop(fetch());",
            """
            #include <stdlib.h>
            static void *slot;
            JNIEXPORT void Java_Main_fail(JNIEnv *env, jclass type, jstring kind) {
              free(slot);
              slot = malloc(8);
            }
            JNIEXPORT jlong Java_Main_fetch(JNIEnv *env, jclass type) { return (jlong)slot; }
            JNIEXPORT void Java_Main_drop(JNIEnv *env, jclass type, jlong e) { free((void *)e); }
            """);

    Report report =
        program
            .watch(
                profile(
                    "object e counted error",
                    "raises fail kind=arg1",
                    "takes fetch",
                    "releases drop"))
            .report();

    assertThat(Reference.verdict(report)).isEqualTo("-; lost-error");
    assertThat(report.verdict().hazards().toString())
        .contains("KeyError", "Main.careless")
        .doesNotContain("Timeout");
  }

  @Test
  void theHeaderAloneWorksOnNativeThreadsAndIsInertWithoutAnAgent() throws Exception {
    Program program =
        program(
            "static native int work();",
            "System.out.print(work());",
            """
            #include <pthread.h>
            #include "inquest.h"
            static int next, evaluated;
            static void *take(void *unused) {
              for (int i = 0; i < 50; i++) {
                int id = __atomic_fetch_add(&next, 1, __ATOMIC_RELAXED);
                INQUEST_IDS_ALLOCATED("ticket", id, 1, 150);
                INQUEST_IDS_RETURNED("ticket", id, evaluated = 1);
              }
              return NULL;
            }
            JNIEXPORT jint Java_Main_work(JNIEnv *env, jclass type) {
              pthread_t threads[4];
              for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, take, NULL);
              for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
              return evaluated;
            }
            """);

    assertThat(program.run().succeeded().out()).isEqualTo("0");
    Report report = program.watch().report();
    assertThat(Reference.verdict(report)).isEqualTo("-; id-exhaustion");
    assertThat(Product.text(report)).contains("ticket passed its limit of 150", "take (native.c:");
  }

  private Program program(String members, String body, String c) throws IOException {
    String main =
        "public class Main {\n%s\npublic static void main(String[] a) { System.loadLibrary(\"native\"); %s } }";
    return Program.of(
        work,
        17,
        Map.of("Main.java", main.formatted(members, body), "native.c", "#include <jni.h>\n" + c));
  }

  private String profile(String... lines) throws IOException {
    return "profile="
        + Files.writeString(
            work.resolve("own.profile"), "inquest-profile 1\n" + String.join("\n", lines));
  }
}
