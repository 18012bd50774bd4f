package dev.inquest.agent.internal.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
  @Test
  void hasDefaults() {
    AgentOptions options = AgentOptions.parse(null);

    assertThat(options.dir()).isNull();
    assertThat(options.guard()).isFalse();
    assertThat(options.fileBound()).isEqualTo(48 << 20);
  }

  @Test
  void readsEscapedCommasRepeatsAndEqualsSignsInValues() {
    AgentOptions options =
        AgentOptions.parse("dir=/a\\,b=c,profile=C:\\p,profile=q,guard=true,keepsize=all,");

    assertThat(options.dir()).isEqualTo(Path.of("/a,b=c"));
    assertThat(options.profiles()).containsExactly(Path.of("C:\\p"), Path.of("q"));
    assertThat(options.guard()).isTrue();
    assertThat(options.keepBytes()).isEqualTo(Long.MAX_VALUE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "guard|option 'guard' is not of the form key=value",
        "dir=|option 'dir=' is not of the form key=value",
        "gaurd=true|unknown option 'gaurd'",
        "guard=yes|option guard is 'yes' and must be true or false",
        "memory=1g|option memory is '1g' and must be a number from 32 to 1024",
        "keep=-1|option keep is '-1'"
      })
  void namesTheBadOption(String text, String message) {
    assertThatThrownBy(() -> AgentOptions.parse(text)).hasMessageStartingWith(message);
  }
}
