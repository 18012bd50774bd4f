package dev.inquest.binary.internal.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.Toolchain;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.SourceFrame;
import dev.inquest.binary.internal.model.SourcePlace;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.open.Binaries;
import dev.inquest.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Checks the reader against other readers, on the C library and its debug package. {@code
 * -Doracle.library=FILE} picks another library.
 */
class OracleTest {
  private static final int SAMPLES = 1000;
  private static final Pattern OPENING =
      Pattern.compile("(typedef )?(struct|union|class) ?(\\w*) ?\\{");
  private static final Pattern MEMBER =
      Pattern.compile("\t[^\t].*;\\s*/\\* +(\\d+)(?:: ?(\\d+))? +(\\d+) \\*/");
  private static final Pattern SIZE = Pattern.compile("\t/\\* size: (\\d+),.*");
  private static final Pattern CLOSING = Pattern.compile("} ?(\\w*).*;");

  private static Binary library;
  private static Path debugFile;

  @BeforeAll
  static void open() {
    Path file =
        Path.of(
            System.getProperty(
                "oracle.library",
                "/lib/"
                    + System.getProperty("os.arch").replace("amd64", "x86_64")
                    + "-linux-gnu/libc.so.6"));
    Needs.that(Files.exists(file), file.toString());
    library = Binaries.open(file);
    Needs.that(library.debugInfo() != null, "the package libc6-dbg");
    debugFile = Objects.requireNonNullElse(library.debugFile(), file);
  }

  @Test
  void everyLayoutAgreesWithPahole() {
    Map<String, Set<String>> expected = parse(Toolchain.run("pahole", "--anon_include", debugFile));
    DebugInfo info = library.debugInfo();
    int checked = 0;
    for (String name : info.layoutNames()) {
      for (Layout layout : info.layouts(name)) {
        assertThat(expected.get(name)).as(name).contains(describe(layout));
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(100);
    System.out.println(checked + " layouts agree with pahole");
  }

  @Test
  void sampledAddressesAgreeWithLlvmSymbolizer() {
    DebugInfo info = library.debugInfo();
    List<Symbol> functions =
        library.symbols().all().stream().filter(it -> it.function() && it.size() > 0).toList();
    Random random = new Random(4);
    List<Long> addresses =
        Stream.generate(() -> functions.get(random.nextInt(functions.size())))
            .limit(SAMPLES)
            .map(it -> it.address() + random.nextLong(it.size()))
            .toList();
    String input =
        addresses.stream()
            .map(it -> "0x" + Long.toHexString(it) + "\n")
            .collect(Collectors.joining());
    String[] answers =
        Toolchain.run(List.of("llvm-symbolizer", "--no-demangle", "--obj=" + debugFile), input)
            .split("\n\n");

    assertThat(answers).hasSize(SAMPLES);
    for (int i = 0; i < SAMPLES; i++) {
      List<SourceFrame> frames = info.framesAt(addresses.get(i));
      List<String> lines = answers[i].lines().toList();
      List<String> theirs = new ArrayList<>();
      for (int line = 0; line < lines.size(); line += 2) {
        // It names the outermost frame from the symbol table, by any of its aliases.
        String name = line + 2 < lines.size() ? lines.get(line) + " " : "";
        theirs.add(
            name + lines.get(line + 1).replaceAll("^.*/|:\\d+$", "").replaceAll(".*:0$", "?"));
      }
      List<String> ours =
          frames.isEmpty() ? List.of("?") : frames.stream().map(OracleTest::describe).toList();
      assertThat(ours).as("%x", addresses.get(i)).isEqualTo(theirs);
      long address = addresses.get(i);
      Symbol own = library.symbols().containing(address);
      assertThat(functions)
          .as("%x", address)
          .anyMatch(
              it ->
                  it.address() == own.address()
                      && it.name().equals(lines.get(lines.size() - 2).replaceFirst("@.*", "")));
    }
  }

  private static String describe(SourceFrame frame) {
    SourcePlace place = frame.place();
    return (frame.inlined() ? frame.linkageName() + " " : "")
        + (place == null || place.line() == 0 ? "?" : place);
  }

  private static String describe(Layout layout) {
    return layout.members().stream()
            .map(it -> it.bitOffset() + "+" + it.type().size() + " ")
            .collect(Collectors.joining())
        + (layout.union() ? "" : layout.size());
  }

  private static Map<String, Set<String>> parse(String output) {
    Map<String, Set<String>> layouts = new HashMap<>();
    String name = "";
    StringBuilder layout = new StringBuilder();
    for (String line : output.lines().toList()) {
      Matcher match;
      if ((match = OPENING.matcher(line)).matches()) {
        name = match.group(3);
        layout.setLength(0);
      } else if ((match = MEMBER.matcher(line)).matches()) {
        long bit = match.group(2) == null ? 0 : Long.parseLong(match.group(2));
        layout
            .append(Long.parseLong(match.group(1)) * 8 + bit)
            .append('+')
            .append(match.group(3))
            .append(' ');
      } else if ((match = SIZE.matcher(line)).matches()) {
        layout.append(match.group(1));
      } else if ((match = CLOSING.matcher(line)).matches()) {
        layouts
            .computeIfAbsent(name.isEmpty() ? match.group(1) : name, any -> new HashSet<>())
            .add(layout.toString());
      }
    }
    return layouts;
  }
}
