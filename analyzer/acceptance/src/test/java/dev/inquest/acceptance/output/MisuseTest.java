package dev.inquest.acceptance.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slips on the command line, each of which must be named and must harm nothing. */
class MisuseTest {
  private static final Path LOG = Needs.checkout().resolve("testdata/logs/text.log");

  @TempDir Path work;

  @BeforeEach
  void copyLogs() throws IOException {
    Files.copy(LOG, work.resolve("a.log"));
    Files.copy(LOG, work.resolve("hs_err_pid1.log"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      explain --output ./a.log a.log         | ./a.log: --output would overwrite
      explain --output hs_err_pid1.log a.log | hs_err_pid1.log: --output would overwrite
      explain --plugin a.log a.log           | a.log: not a jar
      abi --classpath a.log                  | a.log: not a jar
      scrub --out a.log a.log                | a.log: a file of this name is in the way
      """)
  void isRefusedByName(String arguments, String message) {
    Finished refused = Product.inquest(work, Program.words(arguments));

    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).startsWith("inquest: " + message).hasLineCount(1);
    assertThat(work.resolve("a.log")).hasSameBinaryContentAs(LOG);
    assertThat(work.resolve("hs_err_pid1.log")).hasSameBinaryContentAs(LOG);
  }

  @Test
  void anEmptyPathIsNotTheWorkingDirectory() {
    assertThat(Product.inquest(work, "explain", ""))
        .isEqualTo(new Finished(2, "", "inquest: '': an empty path\n"));
  }

  @Test
  void helpBeforeACommandGivesItsOptions() {
    assertThat(Product.inquest(work, "help", "explain").succeeded().out()).contains("--symbols");
  }
}
