package dev.inquest.analyzer.internal.evidence;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.ProcessFacts;
import org.jspecify.annotations.Nullable;

/** The agent's recording of one JVM. */
public record RecordedRun(String source, Recording recording) implements Artifact {
  /** What a claim from this recording cites. */
  public Citation at() {
    return Citation.of(source);
  }

  @Override
  public Identity identity() {
    ProcessFacts process = recording.process();
    return process.pid() == 0
        ? new Identity(process.runId(), null, null)
        : new Identity(process.runId(), process.pid(), process.started());
  }

  public Platform platform() {
    ProcessFacts process = recording.process();
    return new Platform(
        os(process.osName()), arch(process.osArch()), process.jdk() == 0 ? null : process.jdk());
  }

  private static Platform.@Nullable Os os(String name) {
    if (name.isEmpty()) {
      return null;
    }
    return switch (name.split(" ", 2)[0]) {
      case "Linux" -> Platform.Os.LINUX;
      case "Mac" -> Platform.Os.MACOS;
      case "Windows" -> Platform.Os.WINDOWS;
      default -> Platform.Os.OTHER;
    };
  }

  private static Platform.@Nullable Arch arch(String name) {
    return switch (name) {
      case "" -> null;
      case "amd64", "x86_64" -> Platform.Arch.X86_64;
      case "aarch64" -> Platform.Arch.AARCH64;
      case "x86", "i386" -> Platform.Arch.X86;
      case "arm" -> Platform.Arch.ARM;
      default -> Platform.Arch.OTHER;
    };
  }
}
