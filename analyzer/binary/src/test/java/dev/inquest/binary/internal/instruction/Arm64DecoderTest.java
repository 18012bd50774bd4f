package dev.inquest.binary.internal.instruction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.testing.Needs;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the hand-written decoder to LLVM's disassembler. */
class Arm64DecoderTest {
  /** Everything that llvm-mc decodes in the load and store space that this decoder leaves out. */
  private static final Pattern LEFT_OUT = Pattern.compile("prf.*|.*\\bz\\d.*");

  private static final Pattern BRACKETS =
      Pattern.compile("\\[(\\w+)(?:, #(-?\\d+))?(?:, ([wx])(\\w+)(?:, (\\w+)(?: #(\\d))?)?)?]");

  @TempDir Path folder;

  @Test
  void agreesWithLlvmOnEveryLoadAndStoreForm() throws Exception {
    List<Integer> words = new ArrayList<>();
    Random random = new Random(1);
    // Every value of the bits that pick a form, with random registers and offsets.
    for (int high = 0; high < 1 << 11; high++) {
      for (int middle = 0; middle < 1 << 6; middle++) {
        int word = high << 21 | middle << 10 | (random.nextInt() & 0x001f_03ff);
        if ((word & 0x0a00_0000) == 0x0800_0000) {
          words.addAll(List.of(word, word | 0x001f_0000, word & ~0x001f_0000));
        }
      }
    }

    Map<Integer, String> expected = disassemble(words);

    assertThat(expected).hasSizeGreaterThan(40_000);
    for (int word : words) {
      String llvm = expected.get(word);
      Instruction ours = decode(word);
      if (llvm == null || LEFT_OUT.matcher(llvm).matches()) {
        assertThat(ours.kind())
            .as("%08x %s", word, ours.text())
            .isEqualTo(Instruction.Kind.NOT_DECODED);
      } else {
        assertThat(ours.text()).as("%08x", word).isEqualTo(llvm);
        assertAddressFollowsText(ours);
      }
    }
  }

  @Test
  void agreesWithLlvmOnIndirectBranches() throws Exception {
    List<Integer> words =
        List.of(
            0xd61f0200,
            0xd63f0100,
            0xd65f03c0,
            0xd65f0020,
            0xd65f0bff,
            0xd65f0fff,
            0xd61f0a1f,
            0xd63f0d1f,
            0xd71f0a11,
            0xd73f0d1f);

    Map<Integer, String> expected = disassemble(words);

    assertThat(words)
        .allSatisfy(word -> assertThat(decode(word).text()).isEqualTo(expected.get(word)));
    assertThat(words.stream().map(word -> decode(word).targetRegister()))
        .containsExactly("x16", "x8", "x30", "x1", "x30", "x30", "x16", "x8", "x16", "x8");
  }

  @Test
  void seesAnOffsetAddedJustBefore() {
    byte[] addEightToX0 = HexFormat.of().parseHex("00200091");

    assertThat(InstructionSet.AARCH64.addedBefore(addEightToX0, "x0")).isEqualTo(8);
    assertThat(InstructionSet.AARCH64.addedBefore(addEightToX0, "x1")).isZero();
  }

  /** Evaluates the brackets of the assembly, which LLVM has just vouched for. */
  private static void assertAddressFollowsText(Instruction instruction) {
    String text = instruction.text();
    MemoryOperand operand = instruction.operands().get(0);
    Matcher parts = BRACKETS.matcher(text);
    long expected;
    if (!parts.find(Math.max(0, text.lastIndexOf('[')))) {
      expected = Long.parseLong(text.substring(text.indexOf('#') + 1));
    } else {
      expected =
          value(parts.group(1)) + (parts.group(2) == null ? 0 : Long.parseLong(parts.group(2)));
      if (parts.group(3) != null && !parts.group(4).equals("zr")) {
        long index = value("x" + parts.group(4));
        if (parts.group(3).equals("w")) {
          index = parts.group(5).equals("sxtw") ? (int) index : index & 0xffff_ffffL;
        }
        expected += index << (parts.group(6) == null ? 0 : Integer.parseInt(parts.group(6)));
      }
    }
    assertThat(operand.address(Arm64DecoderTest::value)).as(text).isEqualTo(expected);
    assertThat(operand.writes())
        .as(text)
        .isEqualTo(text.matches("(st|cas|swp|ld(add|clr|eor|set|[su]m[ai][xn])).*"));
  }

  private static long value(String register) {
    return register.hashCode() * 0x9e37_79b9_7f4a_7c15L;
  }

  private static Instruction decode(int word) {
    return InstructionSet.AARCH64.decode(
        ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(word).array(), 0);
  }

  /** LLVM prints nothing for an invalid word, so a nop after each keeps the output in step. */
  private Map<Integer, String> disassemble(List<Integer> words) throws Exception {
    HexFormat bytes = HexFormat.ofDelimiter(" ").withPrefix("0x");
    Path input = folder.resolve("words.txt");
    Files.write(
        input,
        words.stream()
            .map(
                word ->
                    bytes.formatHex(
                        ByteBuffer.allocate(8)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt(word)
                            .putInt(0xd503201f)
                            .array()))
            .toList());
    Process llvm =
        new ProcessBuilder(
                Needs.program("llvm-mc").toString(),
                "--disassemble",
                "-triple=aarch64",
                "-mattr=+v8.4a",
                input.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    Map<Integer, String> texts = new HashMap<>();
    int index = 0;
    for (String line : new String(llvm.getInputStream().readAllBytes(), UTF_8).lines().toList()) {
      String text = line.replaceFirst("//.*", "").strip().replace('\t', ' ');
      if (text.equals("nop")) {
        index++;
      } else if (!text.startsWith(".") && !text.isEmpty()) {
        texts.put(words.get(index), text);
      }
    }
    assertThat(index).isEqualTo(words.size());
    return texts;
  }
}
