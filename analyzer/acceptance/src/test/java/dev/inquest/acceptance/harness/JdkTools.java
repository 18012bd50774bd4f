package dev.inquest.acceptance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Runs the JDK's own programs, such as {@code javac} and {@code jar}, in this JVM. */
public final class JdkTools {
  private JdkTools() {}

  /** Fails the test unless the tool succeeds. */
  public static void run(String name, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
