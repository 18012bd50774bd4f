package dev.inquest.cli.internal.command;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.launch.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that starts JVMs under the agent. */
final class ProfileOption {
  @Option(names = "--profile", paramLabel = "FILE", description = "What a library's calls mean.")
  private @Nullable Path profile;

  Launch applyTo(Launch launch) {
    if (profile == null) {
      return launch;
    }
    if (!Files.isRegularFile(profile)) {
      throw new BadInput(profile + ": no such file");
    }
    return launch.withAgentOption("profile", profile.toAbsolutePath().toString());
  }
}
