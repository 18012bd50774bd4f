package dev.inquest.binary.internal.instruction;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class X86DecoderTest {
  private static final Map<String, Long> REGISTERS =
      Map.of(
          "rax",
          0x1000L,
          "rbx",
          3L,
          "rsi",
          0x2000L,
          "rdi",
          0x3000L,
          "rsp",
          0x7000L,
          "eax",
          0xffff_fffcL);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          488b4808       | mov rcx, [rax+0x8]         | 0x1008
          488b4cd8f0     | mov rcx, [rax+rbx*8-0x10]  | 0x1008
          8b0510000000   | mov eax, [0x516]           | 0x516
          f3a4           | rep movsb [rdi], [rsi]     | 0x3000 0x2000
          c3             | ret                        | 0x7000
          50             | push rax                   | 0x6ff8
          ff5010         | call qword ptr [rax+0x10]  | 0x1010 0x6ff8
          488d4808       | lea rcx, [rax+0x8]         | ''
          64488b042528000000 | mov rax, fs:[0x28]    | null
          """)
  void computesEachAddress(String code, String text, String addresses) {
    Instruction instruction = decode(code);

    assertThat(instruction.text()).isEqualTo(text);
    assertThat(
            instruction.operands().stream()
                .map(operand -> operand.address(REGISTERS::get))
                .map(address -> address == null ? "null" : "0x" + Long.toHexString(address))
                .collect(Collectors.joining(" ")))
        .isEqualTo(addresses);
  }

  @Test
  void wrapsAt32BitsInA32BitProcess() {
    Instruction load = InstructionSet.X86.decode(HexFormat.of().parseHex("8b4808"), 0);

    assertThat(load.operands().get(0).address(REGISTERS::get)).isEqualTo(4);
  }

  @Test
  void tellsKindsAlignmentAndFeatures() {
    assertThat(decode("41ffe0").targetRegister()).isEqualTo("r8");
    assertThat(decode("0f0b").kind()).isEqualTo(Instruction.Kind.TRAP);
    assertThat(decode("e680").kind()).isEqualTo(Instruction.Kind.INVALID);
    assertThat(decode("0f2800").operands().get(0).alignment()).isEqualTo(16);
    assertThat(decode("0f1000").operands().get(0).alignment()).isEqualTo(1);
    assertThat(decode("c5fdfec1").features()).containsExactly("avx2");
    assertThat(decode("488b")).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "4883c008, 8",
    "904883c008ba01000000, 8",
    "4883c008488b00, 0",
    "4883c108, 0",
    "83c008, 0"
  })
  void seesAnOffsetAddedJustBefore(String code, long added) {
    assertThat(InstructionSet.X86_64.addedBefore(HexFormat.of().parseHex(code), "rax"))
        .isEqualTo(added);
  }

  @Property(seed = "1", tries = 2000)
  void survivesAnyBytes(@ForAll byte[] code, @ForAll InstructionSet set) {
    Instruction instruction = set.decode(code, 0);

    set.addedBefore(Arrays.copyOf(code, Math.min(code.length, 16)), "rax");
    assertThat(instruction != null || code.length < 15).isTrue();
  }

  private static Instruction decode(String code) {
    return InstructionSet.X86_64.decode(HexFormat.of().parseHex(code), 0x500);
  }
}
