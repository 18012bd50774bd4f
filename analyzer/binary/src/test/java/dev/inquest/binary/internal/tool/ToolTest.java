package dev.inquest.binary.internal.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ToolTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @Test
  void aMissingProgramIsNamedWithItsInstallCommand() {
    assertThatThrownBy(
            () -> new Tool("no-such-program", "its-package").run(List.of(), "", PATIENCE))
        .hasMessage("no-such-program is not installed (apt-get install its-package)");
  }

  @Test
  void aProgramThatHangsIsEnded() {
    assertThatThrownBy(
            () -> new Tool("sleep", "coreutils").run(List.of("600"), "", Duration.ofMillis(50)))
        .hasMessageStartingWith("sleep did not finish");
  }

  @Test
  void inputLargerThanAPipePassesThrough() throws Tool.Unavailable {
    String text = "line\n".repeat(100_000);

    assertThat(new Tool("cat", "coreutils").run(List.of(), text, PATIENCE).out()).isEqualTo(text);
  }

  @Test
  void debuginfodIsOff() throws Tool.Unavailable {
    assertThat(
            new Tool("printenv", "coreutils").run(List.of("DEBUGINFOD_URLS"), "", PATIENCE).out())
        .isEqualTo("\n");
  }
}
