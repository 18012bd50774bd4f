package dev.inquest.binary.internal.convention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.tool.Tool;
import dev.inquest.testing.Needs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds and runs small programs whose calls follow one target's convention. */
record Toolchain(Target target, Path work) {

  /** Clang keeps Apple's convention in an ELF object, which links with Linux's C library. */
  Path compile(Path source, String... options) {
    Path object = work.resolve(source.getFileName() + ".o");
    String triple =
        switch (target) {
          case MACOS_ARM64 -> "arm64-apple-macos-elf";
          case LINUX_ARM64 -> "aarch64-linux-gnu";
          default -> "x86_64-linux-gnu";
        };
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of(
            "--target=" + triple,
            "-O1",
            "-g",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-fPIC",
            "-ffreestanding",
            "-nostdinc",
            "-Wno-stdlibcxx-not-found",
            "-fno-stack-protector",
            "-fno-exceptions",
            "-c",
            "-o",
            object.toString(),
            source.toString()));
    succeed(run("clang", arguments));
    return object;
  }

  /** Links the objects with a main program in the standard convention. */
  Path link(Path main, Path... objects) {
    Path program = work.resolve("program");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-static",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-o",
                program.toString(),
                main.toString()));
    Arrays.stream(objects).forEach(object -> arguments.add(object.toString()));
    Needs.that(isArm() || Target.host().orElse(null) == Target.LINUX_X64, "Linux on x86-64");
    succeed(run(isArm() ? "aarch64-linux-gnu-gcc" : "gcc", arguments));
    return program;
  }

  /** Runs without a core file, which qemu would otherwise leave in the module's folder. */
  Tool.Output execute(Path program, String argument) {
    List<String> arguments = new ArrayList<>(List.of("-c", "ulimit -c 0; exec \"$@\"", "sh"));
    if (isArm()) {
      arguments.add(Needs.program("qemu-aarch64").toString());
    }
    arguments.addAll(List.of(program.toString(), argument));
    return run("sh", arguments);
  }

  static Path source(String name) {
    return Needs.checkout().resolve("analyzer/binary/src/test/resources/convention").resolve(name);
  }

  private boolean isArm() {
    return target == Target.LINUX_ARM64 || target == Target.MACOS_ARM64;
  }

  private static void succeed(Tool.Output output) {
    assertThat(output.status()).as(output.err()).isZero();
  }

  private static Tool.Output run(String program, List<String> arguments) {
    Needs.program(program);
    try {
      return new Tool(program, program).run(arguments, "", Duration.ofMinutes(5));
    } catch (Tool.Unavailable e) {
      throw new AssertionError(e);
    }
  }
}
