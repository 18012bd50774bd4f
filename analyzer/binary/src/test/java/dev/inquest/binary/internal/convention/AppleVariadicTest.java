package dev.inquest.binary.internal.convention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.open.Binaries;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Really calls fixed kernels through a variadic pointer, under qemu, in both arm64 conventions. */
class AppleVariadicTest {
  private static final int KILLED_BY_SIGSEGV = 128 + 11;
  private static final String THREES = "3 3 3 3 3 3 3 3 ";

  @TempDir Path work;

  @Test
  void withApplesConventionTheSumIsZerosAndALargerKernelCrashes() {
    Toolchain apple = new Toolchain(Target.MACOS_ARM64, work);
    Path program = build(apple);

    assertThat(apple.execute(program, "add").out()).isEqualTo("0 0 0 0 0 0 0 0 ");
    assertThat(apple.execute(program, "nine").status()).isEqualTo(KILLED_BY_SIGSEGV);
    assertThat(predicted(Target.MACOS_ARM64, "add_vectors"))
        .noneMatch(Route::arrives)
        .extracting(route -> route.put() + " " + route.read())
        .containsExactly("stack+0 x0", "stack+8 x1", "stack+16 x2", "stack+24 x3");
    assertThat(predicted(Target.MACOS_ARM64, "add_nine")).hasSize(10).noneMatch(Route::arrives);
  }

  @Test
  void onLinuxTheSameSourceWorks() {
    Toolchain linux = new Toolchain(Target.LINUX_ARM64, work);
    Path program = build(linux);

    assertThat(linux.execute(program, "add").out()).isEqualTo(THREES);
    assertThat(linux.execute(program, "nine").out()).startsWith("9 ");
    assertThat(predicted(Target.LINUX_ARM64, "add_nine")).hasSize(10).allMatch(Route::arrives);
  }

  @Test
  void aCastToTheExactTypeMendsIt() {
    Toolchain apple = new Toolchain(Target.MACOS_ARM64, work);
    Path program = build(apple, "-DEXACT");

    assertThat(apple.execute(program, "add").out()).isEqualTo(THREES);
    assertThat(apple.execute(program, "nine").out()).startsWith("9 ");
  }

  private static Path build(Toolchain tools, String... options) {
    return tools.link(
        Toolchain.source("host.c"),
        tools.compile(Toolchain.source("dispatch.cpp"), options),
        tools.compile(Toolchain.source("kernels.c")));
  }

  /** The model's account, from the types in the two objects that were just run. */
  private List<Route> predicted(Target target, String kernel) {
    DebugInfo dispatcher = Binaries.open(work.resolve("dispatch.cpp.o")).debugInfo();
    DebugInfo kernels = Binaries.open(work.resolve("kernels.c.o")).debugInfo();
    Signature callee = Signature.of(kernels.prototype(kernel).type(), List.of());
    return target.routes(
        Signature.of(dispatcher.typedef("Kernel").pointedFunction(), callee.arguments()), callee);
  }
}
