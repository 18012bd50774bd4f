package dev.inquest.analyzer.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextDecoderTest {
  private static final String TEXT = "# first\n\nGröße: 12\n  last\n";

  @ParameterizedTest
  @CsvSource({
    "UTF-8,false",
    "UTF-8,true",
    "UTF-16LE,false",
    "UTF-16LE,true",
    "UTF-16BE,false",
    "UTF-16BE,true",
    "windows-1252,false"
  })
  void everyEncodingAndLineEndGivesTheSameLines(String charset, boolean mark) throws IOException {
    for (String end : List.of("\n", "\r\n", "\r", "\r\r\n")) {
      byte[] bytes = ((mark ? "\ufeff" : "") + TEXT.replace("\n", end)).getBytes(charset);
      assertThat(TextDecoder.isBinary(bytes)).isFalse();
      assertThat(TextDecoder.lines(bytes)).containsExactly("# first", "", "Größe: 12", "  last");
    }
  }

  @Test
  void dropsColoursAndTheZerosOfARotatedLog() throws IOException {
    byte[] bytes = ("\0".repeat(900) + "\033[1;31mSIGSEGV\033[m\u00a0at").getBytes(UTF_8);
    assertThat(TextDecoder.isBinary(bytes)).isFalse();
    assertThat(TextDecoder.lines(bytes)).containsExactly("SIGSEGV at");
  }

  @Test
  void refusesALineOverTheLimit() {
    byte[] bytes = ("ok\n" + "x".repeat(Limits.LINE_LENGTH + 1)).getBytes(UTF_8);
    assertThatThrownBy(() -> TextDecoder.lines(bytes))
        .hasMessage("line 2 is longer than the limit of 8 MiB");
  }

  @Property(seed = "7", tries = 200)
  void linesComeBackAsWritten(@ForAll List<@AlphaChars String> lines) throws IOException {
    byte[] bytes =
        lines.stream().map(line -> line + "\r\n").collect(Collectors.joining()).getBytes(UTF_8);
    assertThat(TextDecoder.lines(bytes)).isEqualTo(lines);
  }

  @Property(seed = "11", tries = 300)
  void anyBytesGiveLinesWithoutBreaks(@ForAll byte[] bytes) throws IOException {
    assertThat(TextDecoder.lines(bytes))
        .noneMatch(line -> line.contains("\n") || line.contains("\r"));
  }
}
