package dev.inquest.analyzer.internal.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FatalMessageTest {
  @Test
  void isFoundBehindAStackOfAnyDepthButNotBehindOtherOutput() {
    assertThat(followedBy("\tat Main.recurse(Main.java:3)").subject())
        .isEqualTo("Bad global or local ref");
    assertThat(followedBy("INFO serving a request")).isNull();
  }

  private static FatalMessage followedBy(String line) {
    return FatalMessage.in(
        Stream.concat(
                Stream.of("FATAL ERROR in native method: Bad global or local ref"),
                Collections.nCopies(200, line).stream())
            .map(text -> new Cited<>(text, Citation.of("run.txt")))
            .toList());
  }
}
