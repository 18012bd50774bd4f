package dev.inquest.acceptance.binaries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code inquest abi} between binaries, on the reference runtime. */
class AbiCommandTest {
  private static final Path NATIVE = Product.DEMO.resolve("native");
  private static final Path OLD_CLIENT = NATIVE.resolve("client-0.1.3/libclient.so");
  private static final Path CLIENT = NATIVE.resolve("client-0.1.11/libclient.so");
  private static final Path RUNTIME = NATIVE.resolve("runtime-0.1.11/libref.so");
  private static final Path HEADER =
      Needs.checkout().resolve("native-runtime/src/main/native/include/ref.h");

  @TempDir Path work;

  @Test
  void findsTheTwoLayoutsAndTheSharedDeleter() {
    Finished abi = Product.inquest(work, "abi", "--format", "json", OLD_CLIENT, RUNTIME);
    JsonNode findings = abi.json().get("findings");

    assertThat(abi.status()).isOne();
    assertThat(findings).hasSize(1);
    assertThat(findings.at("/0/kind").asString()).isEqualTo("struct-layout-mismatch");
    assertThat(findings.at("/0/summary").asString())
        .contains(
            "RefErrorCell has 56 bytes in libclient.so and 72 in libref.so",
            "deleter ref::destroy_error");
    assertThat(findings.at("/0/evidence").toString()).contains("cause_chain, extra_context");
  }

  @Test
  void sarifPointsAtTheDeclaration() {
    JsonNode place =
        Product.inquest(work, "abi", "--format", "sarif", RUNTIME, OLD_CLIENT)
            .json()
            .at("/runs/0/results/0/locations/0/physicalLocation");

    assertThat(place.at("/artifactLocation/uri").asString()).isEqualTo("include/ref.h");
    assertThat(place.at("/region/startLine").asInt()).isPositive();
  }

  @Test
  void theFixedBuildPasses() {
    assertThat(Product.inquest(work, "abi", CLIENT, RUNTIME).succeeded().out())
        .contains("No mismatch", "types that both define");
  }

  @Test
  void aStrippedLibraryNeverPassesSilentlyAndItsHeaderStandsIn() {
    Finished.run(work, "strip", "-o", "libref.so", RUNTIME).succeeded();
    Finished bare = Product.inquest(work, "abi", OLD_CLIENT, "libref.so");
    Finished withHeader = Product.inquest(work, "abi", OLD_CLIENT, "libref.so", "--header", HEADER);

    assertThat(bare.status()).isEqualTo(3);
    assertThat(bare.out()).contains("Incomplete", "symbols only", "--header");
    assertThat(withHeader.status()).isOne();
    assertThat(withHeader.out()).contains("RefErrorCell has 56 bytes");
  }

  @Test
  void headersAreNotComparedWithThemselves() {
    Finished.run(work, "strip", "-o", "libref.so", RUNTIME).succeeded();
    Finished.run(work, "strip", "-o", "libclient.so", OLD_CLIENT).succeeded();

    assertThat(
            Product.inquest(work, "abi", "libclient.so", "libref.so", "--header", HEADER).status())
        .isEqualTo(3);
  }

  @Test
  void aDamagedBinaryIsNamedAndTheOthersAreCompared() throws IOException {
    Files.write(work.resolve("cut.so"), Arrays.copyOf(Files.readAllBytes(RUNTIME), 5000));
    Finished abi = Product.inquest(work, "abi", "cut.so", CLIENT, RUNTIME);

    assertThat(abi.status()).isEqualTo(3);
    assertThat(abi.err()).contains("cut.so: truncated or damaged");
    assertThat(abi.out()).contains("types that both define");
    assertThat(Product.inquest(work, "abi", "cut.so").status()).isEqualTo(2);
  }

  @Test
  void oneBinaryAloneIsNoPass() {
    Finished abi = Product.inquest(work, "abi", RUNTIME);

    assertThat(abi.status()).isEqualTo(3);
    assertThat(abi.err()).contains("nothing to compare it with");
  }
}
