package dev.inquest.acceptance.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Xcheck:jni} prints its warnings on standard output, so the agent must cause none. */
class CheckedJniTest {
  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void theAgentAddsNothingToTheOutput(int jdk, @TempDir Path work) throws Exception {
    Program program = Program.named("jni-palette", work, jdk, true).withJvmOptions("-Xcheck:jni");

    Program.Watched watched = program.watch();

    assertThat(watched.out()).isEqualTo(program.run().succeeded().out());
    assertThat(watched.err()).isEmpty();
  }
}
