package dev.inquest.acceptance.deaths;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inquest.acceptance.harness.Finished;
import dev.inquest.acceptance.harness.Product;
import dev.inquest.acceptance.harness.Program;
import dev.inquest.analyzer.internal.evidence.DataFiles;
import dev.inquest.analyzer.internal.launch.Launch;
import dev.inquest.analyzer.internal.launch.Run;
import dev.inquest.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One program, compiled once, that ends in whichever way its argument names. */
record Mortal(Path work, Program program) {
  static Mortal compile(Path work) throws IOException {
    Map<String, String> sources =
        Stream.of("Main.java", "ends.c", "throws.cpp", "misuses.c")
            .collect(
                Collectors.toMap(Function.identity(), name -> DataFiles.text(Mortal.class, name)));
    return new Mortal(work, Program.of(work, 17, sources).withJvmOptions("-XX:+UseSerialGC"));
  }

  List<String> command(int jdk, String how, String... jvmOptions) {
    List<String> command = new ArrayList<>(program.command());
    command.set(0, Needs.jdk(jdk).resolve("bin/java").toString());
    command.addAll(1, List.of(jvmOptions));
    command.add(1, "--enable-native-access=ALL-UNNAMED");
    command.add(how);
    return command;
  }

  /** Runs it with no agent, unless an option adds one. */
  Finished run(int jdk, String how, String... jvmOptions) {
    return Finished.run(work, Map.of(), command(jdk, how, jvmOptions));
  }

  Program.Watched watch(int jdk, String how, String... jvmOptions) throws Exception {
    return watch(command(jdk, how, jvmOptions), UnaryOperator.identity());
  }

  Program.Watched watch(List<String> command, UnaryOperator<Launch> change) throws Exception {
    Path evidence = Files.createTempDirectory(work, "evidence");
    Path out = Files.createTempFile(work, "stdout", ".txt");
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Launch launch =
        Launch.of(command, Product.AGENT, evidence)
            .in(work)
            .withStreams(Redirect.PIPE, Redirect.to(out.toFile()), err);
    int status = Run.start(change.apply(launch)).await().status();
    return new Program.Watched(
        status, new String(Files.readAllBytes(out), UTF_8), err.toString(UTF_8), evidence);
  }
}
