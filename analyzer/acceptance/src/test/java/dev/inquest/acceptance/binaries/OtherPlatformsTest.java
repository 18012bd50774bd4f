package dev.inquest.acceptance.binaries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.analyzer.internal.enrich.binaries.BinaryEnricher;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Registers;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.open.Binaries;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stacks from other processors and systems than the one that explains them. */
class OtherPlatformsTest {
  private static final Citation AT = Citation.of("report");
  private static final String LIBRARY =
      "#ifdef _WIN32\n__declspec(dllexport)\n#endif\nlong mix(long (*f)(long), long a) { return f(f(f(f(f(f(a) * 3) * 5) * 7) * 11) * 13) + a; }\n";

  /** Dies in a leaf, and prints its registers and the top of its stack as a crash log would. */
  private static final String ARM_PROGRAM =
      """
      #include <signal.h>
      #include <stdio.h>
      #include <stdlib.h>
      __attribute__((noipa)) int leaf(int *at) { return *at; }
      __attribute__((noipa)) int middle(int *at) { volatile char room[100] = {1}; return leaf(at) + room[0]; }
      __attribute__((noipa)) int outer(int *at) { return middle(at) * 3; }
      static void dump(int number, siginfo_t *info, void *context) {
        mcontext_t *state = &((ucontext_t *)context)->uc_mcontext;
        printf("%llx %llx %llx %llx ", state->pc, state->sp, state->regs[29], state->regs[30]);
        for (int i = 0; i < 256; i++) printf("%02x", ((unsigned char *)state->sp)[i]);
        exit(0);
      }
      int main(void) {
        sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = dump, .sa_flags = SA_SIGINFO}, NULL);
        return outer(NULL) + 1;
      }
      """;

  @TempDir Path work;

  @Test
  void unwindsAarch64WithSignedReturnAddresses() throws IOException {
    Files.writeString(work.resolve("arm.c"), ARM_PROGRAM);
    Finished.run(
            work,
            Needs.program("aarch64-linux-gnu-gcc"),
            "-g",
            "-O2",
            "-static",
            "-Wl,--eh-frame-hdr",
            "-mbranch-protection=pac-ret",
            "-o",
            "arm",
            "arm.c")
        .succeeded();
    String[] state =
        Finished.run(work, Needs.program("qemu-aarch64"), "./arm").succeeded().out().split(" ");
    List<Cited<Long>> values =
        Stream.of(state)
            .limit(4)
            .map(hex -> new Cited<>(Long.parseUnsignedLong(hex, 16), AT))
            .toList();
    Binary binary = Binaries.open(work.resolve("arm"));
    CrashLog log =
        crashIn("/opt/arm", binary.baseAddress(), binary.buildId(), values.get(0).value())
            .platform(new Platform(Platform.Os.LINUX, Platform.Arch.AARCH64, null))
            .sp(values.get(1))
            .registers(new Registers(Map.of("x29", values.get(2), "x30", values.get(3))))
            .stackDump(new MemoryDump(values.get(1).value(), HexFormat.of().parseHex(state[4]), AT))
            .build();

    assertThat(stack(log))
        .extracting(Frame::describe)
        .startsWith("leaf (arm.c:4)", "middle (arm.c:5)", "outer (arm.c:6)", "main (arm.c:15)");
    assertThat(stack(log).subList(1, 4)).extracting(Frame::trust).containsOnly(Frame.Trust.UNWOUND);
  }

  @Test
  void aMachOLibraryIsMatchedByItsUuid() throws IOException {
    compile("arm64-apple-macos11");
    Finished.run(
            work,
            Needs.program("lld"),
            "-flavor",
            "darwin",
            "-dylib",
            "-arch",
            "arm64",
            "-platform_version",
            "macos",
            "11.0",
            "11.0",
            "-o",
            "libmix.dylib",
            "mix.o")
        .succeeded();
    Binary binary = Binaries.open(work.resolve("libmix.dylib"));
    long pc = 0x104000000L + binary.symbols().exported("mix").address() + 8;

    assertThat(
            stack(crashIn("/Users/app/libmix.dylib", 0x104000000L, binary.buildId(), pc).build())
                .get(0)
                .symbol())
        .isEqualTo("mix");
    assertThat(
            stack(crashIn("/Users/app/libmix.dylib", 0x104000000L, "0".repeat(32), pc).build())
                .get(0)
                .symbol())
        .isNull();
  }

  @Test
  void aWindowsLibraryIsMatchedByTheDumpedInstructions() throws IOException {
    compile("x86_64-pc-windows-msvc");
    Finished.run(work, Needs.program("lld-link"), "/dll", "/noentry", "/out:mix.dll", "mix.o")
        .succeeded();
    Binary binary = Binaries.open(work.resolve("mix.dll"));
    long function = binary.symbols().exported("mix").address();
    long start = 0x7ff800000000L + function;
    CrashLog.Builder log = crashIn("C:\\app\\mix.dll", 0x7ff800000000L, null, start + 9);

    assertThat(
            stack(log.code(new MemoryDump(start, binary.bytesAt(function, 40), AT)).build())
                .get(0)
                .symbol())
        .isEqualTo("mix");
    assertThat(stack(log.code(new MemoryDump(start, new byte[40], AT)).build()).get(0).symbol())
        .isNull();
  }

  private void compile(String target) throws IOException {
    Files.writeString(work.resolve("mix.c"), LIBRARY);
    Finished.run(
            work,
            Needs.program("clang"),
            "--target=" + target,
            "-O1",
            "-funwind-tables",
            "-c",
            "-o",
            "mix.o",
            "mix.c")
        .succeeded();
  }

  private static CrashLog.Builder crashIn(String path, long base, String buildId, long pc) {
    LoadedModule module = new LoadedModule(path, base, base + (1 << 20), buildId, false, AT);
    return CrashLog.builder("test", AT)
        .pc(new Cited<>(pc, AT))
        .modules(() -> List.of(module))
        .nativeFrames(
            List.of(
                new Frame(
                    Frame.Kind.NATIVE,
                    pc,
                    module.name(),
                    pc - base,
                    null,
                    null,
                    0,
                    Frame.Trust.REPORTED,
                    AT)));
  }

  private List<Frame> stack(CrashLog log) {
    return new BinaryEnricher(List.of(work)).gather(log, null).stack();
  }
}
