package dev.inquest.agent.internal.binding;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "order %d for %-8s|%d%-8s",
        "100%% of %2$lld|%2$lld",
        "%*.*f and %zu|%*.*f%zu",
        "name = '%q' and id = %d|%?",
        "%d then %y then %s|%d%?",
        "ends in %|%?",
        "no conversion|\"\""
      })
  void keepsTheConversionsAlone(String format, String conversions) {
    assertThat(Formats.conversions(format)).isEqualTo(conversions);
  }

  @Test
  void findsTheFormatByNameOrBeforeTheEllipsis() {
    assertThat(Formats.parameter("snprintf", -1)).isEqualTo(2);
    assertThat(Formats.parameter("app_log", 2)).isEqualTo(1);
    assertThat(Formats.parameter("strlen", -1)).isEqualTo(-1);
  }

  @Property(seed = "4711", tries = 300)
  void givesOnlyBoundedConversions(
      @ForAll @Chars({'%', 's', 'd', 'l', '5', ' ', 'k'}) @StringLength(max = 2000) String format) {
    assertThat(Formats.conversions(format)).matches("(%[5 ]*l*[sd])*(%\\?)?").hasSizeLessThan(260);
  }
}
