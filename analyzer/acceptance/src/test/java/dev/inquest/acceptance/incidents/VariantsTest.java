package dev.inquest.acceptance.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.analyzer.internal.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every variant of the three incidents, and its fixed build: cause, confidence and hazards. */
class VariantsTest {
  /** Library folders | program | whether it dies | cause and confidence; hazards. */
  private static final String VARIANTS =
      """
      runtime-0.1.11 client-0.1.3          | Errors object         | dies  | struct-layout-mismatch proven; -
      runtime-0.1.8 client-0.1.3           | Errors strings        | dies  | struct-layout-mismatch proven; -
      runtime-zeroing client-0.1.3         | Errors parts          | dies  | struct-layout-mismatch proven; -
      runtime-zeroing client-0.1.3         | Errors object strings | lives | -; struct-layout-mismatch
      runtime-zeroing client-0.1.11        | Errors cause          | lives | -; dropped-cause leak
      runtime-0.1.11 client-uninitialized  | Errors object         | dies  | uninitialized-member proven; -
      runtime-0.1.11 client-0.1.11         | Errors overwritten leaked | lives | -; leak lost-error
      runtime-0.1.11 client-0.1.11         | Errors never-taken    | lives | -; lost-error
      runtime-0.1.11 client-0.1.11         | Errors released-twice | dies  | double-free proven; -
      runtime-0.1.11 client-0.1.11         | Errors object strings parts cause host many | lives | -; -
      runtime-unchecked-ids                | Trees sparse launches    | lives | -; index-out-of-bounds
      runtime-unchecked-ids                | Trees sparse synchronize | dies  | index-out-of-bounds proven; -
      runtime-unchecked-ids                | Trees sparse compile     | dies  | index-out-of-bounds proven; -
      runtime-unchecked-ids                | Trees sparse simplify    | dies  | failed-assertion likely; index-out-of-bounds
      runtime-unchecked-ids                | Trees sparse read-null   | dies  | null-argument likely; index-out-of-bounds
      runtime-unchecked-ids                | Trees dense synchronize compile | lives | -; id-exhaustion
      runtime-unchecked-ids                | Trees few                | lives | -; id-exhaustion
      runtime-unchecked-ids                | Trees few reset few reset few | lives | -; -
      runtime-unchecked-ids                | Trees forest             | lives | -; index-out-of-bounds
      runtime-0.1.11                       | Trees sparse synchronize compile forest | lives | -; -
      runtime-variadic kernels             | Kernels resample          | dies  | variadic-mismatch proven; variadic-mismatch
      runtime-variadic kernels             | Kernels add arities       | lives | -; variadic-mismatch
      runtime-0.1.11 kernels               | Kernels resample-variadic | dies  | variadic-mismatch proven; variadic-mismatch
      runtime-0.1.11 kernels               | Kernels add-variadic      | lives | -; variadic-mismatch
      runtime-0.1.11 kernels               | Kernels add resample arities add-exact resample-exact | lives | -; -
      """;

  /** What the findings of some of those programs have to say. */
  private static final Map<String, List<String>> WORDS =
      Map.of(
          "Errors overwritten leaked", List.of("overwritten", "ignoreFailure", "forgetToRelease"),
          "Errors cause", List.of("ValueError", "Zeroing"),
          "Errors released-twice", List.of("released twice", "Errors.report"),
          "Trees few", List.of("at 1,060 of 2,048", "in 19 more calls", "not recycled"),
          "Trees forest", List.of("tree-id", "513 of the 513", "ids are recycled"),
          "Trees sparse compile", List.of("quoting that value", "unknown type tag"),
          "Kernels add arities", List.of("Apple silicon"));

  static Stream<Arguments> variants() {
    return VARIANTS
        .lines()
        .map(line -> line.split("\\s*\\|\\s*"))
        .flatMap(
            row ->
                Stream.of(Reference.Host.values())
                    .map(
                        host -> Arguments.of(host, row[0], row[1], row[2].equals("dies"), row[3])));
  }

  @ParameterizedTest(name = "{0}: {2} on {1}")
  @MethodSource("variants")
  void getsItsVerdict(
      Reference.Host host,
      String libraries,
      String program,
      boolean dies,
      String verdict,
      @TempDir Path work)
      throws Exception {
    Program.Watched run = Reference.built().watch(work, host, libraries, program, false);
    Report report = run.report();
    String shown =
        host + " " + program + "\n" + Product.text(report) + run.err().lines().limit(5).toList();

    assertThat(run.status() != 0).as(shown).isEqualTo(dies);
    assertThat(report.death() != null).as(shown).isEqualTo(dies);
    assertThat(Reference.verdict(report)).as(shown).isEqualTo(verdict);
    assertThat(WORDS.getOrDefault(program, List.of()))
        .as(shown)
        .allMatch(report.verdict().toString()::contains);
  }
}
