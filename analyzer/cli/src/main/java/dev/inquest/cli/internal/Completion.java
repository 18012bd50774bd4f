package dev.inquest.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for bash and zsh, when the archives are built. */
public final class Completion {
  private Completion() {}

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    Files.writeString(
        folder.resolve("inquest.bash"), AutoComplete.bash("inquest", Main.commandLine()));
  }
}
