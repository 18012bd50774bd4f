package dev.inquest.acceptance.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Guard mode throws in place of a fatal call, and the program catches it and goes on. */
class GuardTest {
  @TempDir Path work;

  @ParameterizedTest
  @EnumSource
  void stopsASecondReleaseAndShowsTheFirst(Reference.Host host) throws Exception {
    Program.Watched run = guard(host, "runtime-0.1.11 client-0.1.11", "Errors released-twice host");

    assertThat(run.out())
        .containsSubsequence(
            "caught: ",
            "was released",
            "Errors.releaseTwice",
            "Errors.report",
            "a callback expected");
    assertThat(Reference.verdict(run.report())).isEqualTo("-; double-free");
  }

  @ParameterizedTest
  @EnumSource
  void stopsAnIdPastItsLimitBeforeAnyDamage(Reference.Host host) throws Exception {
    Program.Watched run =
        guard(host, "runtime-unchecked-ids", "Trees dense sparse launches synchronize compile");

    assertThat(run.out())
        .containsOnlyOnce("caught: ")
        .containsSubsequence("node-id 3180 is past the limit of 2048", "launches: 0");
    assertThat(Reference.verdict(run.report())).isEqualTo("-; id-exhaustion");
  }

  @Test
  void stopsARecycledCounterOnlyWhenAllItsIdsAreAlive() throws Exception {
    Program.Watched run = guard(Reference.Host.JNI_17, "runtime-unchecked-ids", "Trees few forest");

    assertThat(run.out()).containsOnlyOnce("caught: ").contains("tree-id 512 is past the limit");
  }

  @Test
  void leavesAHealthyProgramAlone() throws Exception {
    Program.Watched run =
        guard(Reference.Host.JNI_17, "runtime-0.1.11 client-0.1.11", "Errors host many host parts");

    assertThat(run.out()).doesNotContain("caught: ");
    assertThat(Reference.verdict(run.report())).isEqualTo("-; -");
  }

  private Program.Watched guard(Reference.Host host, String libraries, String program)
      throws Exception {
    Program.Watched run = Reference.built().watch(work, host, libraries, program, true);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }
}
