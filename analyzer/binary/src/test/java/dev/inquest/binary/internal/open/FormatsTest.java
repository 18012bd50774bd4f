package dev.inquest.binary.internal.open;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.inquest.binary.internal.Toolchain;
import dev.inquest.binary.internal.model.Architecture;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.StringPool;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.model.SymbolTable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Symbols and identity, from each container format. */
class FormatsTest {
  static final String SOURCE =
      """
      #ifdef _WIN32
      #define API __declspec(dllexport)
      #else
      #define API
      int imported(void);
      __attribute__((weak)) int shared(void) { return imported(); }
      __attribute__((visibility("hidden"))) int hidden(void) { return 7; }
      #endif
      API int counter = 1;
      API const char *Java_Main_name(void) { return "registered by name"; }
      """;

  @TempDir Path folder;

  @Test
  void elf() {
    Path file =
        new Toolchain(folder)
            .library("sample.c", "-Wl,--build-id=0xabcdef12 -Wl,--no-as-needed -lm", SOURCE);
    Binary binary = Binaries.open(file);

    assertThat(binary.buildId()).isEqualTo("abcdef12");
    assertThat(binary.neededLibraries()).contains("libm.so.6");
    assertUnixSymbols(binary);
    StringPool strings = new StringPool(binary);
    assertThat(strings.contains("by name")).isTrue();
    assertThat(strings.contains("registered")).isFalse();
  }

  @Test
  void strippedCodeIsNotNamedAfterItsNeighbour() {
    Path file = new Toolchain(folder).library("sample.c", "", SOURCE);
    Symbol hidden =
        Binaries.open(file).symbols().all().stream()
            .filter(it -> it.name().equals("hidden"))
            .findFirst()
            .orElseThrow();
    Toolchain.run("strip", file);

    assertThat(Binaries.open(file).symbols().containing(hidden.address() + 1)).isNull();
    assertThat(Binaries.open(file).functionStart(hidden.address() + 1)).isEqualTo(hidden.address());
  }

  @Test
  void universalMachO() throws IOException {
    Toolchain tools = new Toolchain(folder);
    Path arm = tools.foreignLibrary("arm64-apple-macos11", SOURCE);
    Path intel = tools.foreignLibrary("x86_64-apple-macos11", SOURCE);
    List<Binary> slices = Binaries.read(universal(arm, intel), "fat.dylib", List.of());

    assertThat(slices)
        .extracting(Binary::architecture)
        .containsExactly(Architecture.AARCH64, Architecture.X86_64);
    slices.forEach(FormatsTest::assertUnixSymbols);
    assertThat(Toolchain.run("llvm-dwarfdump", "--uuid", arm).replace("-", ""))
        .containsIgnoringCase("UUID: " + slices.get(0).buildId());
    assertThat(new StringPool(slices.get(0)).containing("by"))
        .containsExactly("registered by name");
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64-pc-windows-msvc, X86_64",
    "i686-pc-windows-msvc, X86",
    "aarch64-pc-windows-msvc, AARCH64"
  })
  void pe(String target, Architecture architecture) {
    Path file = new Toolchain(folder).foreignLibrary(target, SOURCE);
    Binary binary = Binaries.open(file);

    assertThat(binary.architecture()).isEqualTo(architecture);
    assertThat(binary.symbols().exported())
        .extracting(Symbol::name, Symbol::function)
        .containsExactly(tuple("Java_Main_name", true), tuple("counter", false));
    String guid =
        Toolchain.run("llvm-pdbutil", "dump", "--summary", file.toString().replace(".dll", ".pdb"));
    assertThat(guid.replace("-", "").replace("}", "1"))
        .containsIgnoringCase("{" + binary.buildId());
    assertThat(new StringPool(binary).contains("registered by name")).isTrue();
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() throws IOException {
    byte[] classFile = {(byte) 0xca, (byte) 0xfe, (byte) 0xba, (byte) 0xbe, 0, 0, 0, 61};

    assertThatThrownBy(() -> Binaries.read(classFile, "A.class", List.of()))
        .hasMessage("A.class: not an ELF, Mach-O or PE binary");
    assertThatThrownBy(() -> Binaries.open(folder)).hasMessageEndingWith("not a regular file");
    assertThatThrownBy(() -> Binaries.open(folder.resolve("gone")))
        .hasMessageEndingWith("no such file");
    Path empty = Files.createFile(folder.resolve("empty"));
    assertThatThrownBy(() -> Binaries.open(empty)).hasMessageEndingWith("the file is empty");
  }

  static byte[] universal(Path... slices) throws IOException {
    ByteBuffer header =
        ByteBuffer.allocate(8 + 20 * slices.length).putInt(0xcafebabe).putInt(slices.length);
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (Path slice : slices) {
      header
          .putLong(0)
          .putInt(header.capacity() + body.size())
          .putInt((int) Files.size(slice))
          .putInt(0);
      body.writeBytes(Files.readAllBytes(slice));
    }
    return ByteBuffer.allocate(header.capacity() + body.size())
        .put(header.array())
        .put(body.toByteArray())
        .array();
  }

  private static void assertUnixSymbols(Binary binary) {
    SymbolTable symbols = binary.symbols();
    assertThat(symbols.exported())
        .extracting(Symbol::name, Symbol::function, Symbol::weak)
        .containsExactlyInAnyOrder(
            tuple("Java_Main_name", true, false),
            tuple("counter", false, false),
            tuple("shared", true, true));
    assertThat(symbols.undefined()).contains("imported");
    assertThat(symbols.containing(symbols.exported("shared").address() + 1).name())
        .isEqualTo("shared");
  }
}
