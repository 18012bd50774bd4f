package dev.inquest.maven.internal;

import dev.inquest.analyzer.internal.abi.AbiCheck;
import dev.inquest.analyzer.internal.abi.AbiResult;
import dev.inquest.analyzer.internal.abi.AbiView;
import dev.inquest.analyzer.internal.bindings.BindingCheck;
import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.render.Format;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Compares the project's bindings with native libraries, and the libraries with each other. */
@Mojo(name = "abi", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven injects the fields.
public final class AbiMojo extends AbstractMojo {
  /** The native libraries. */
  @Parameter(property = "inquest.binaries")
  private List<File> binaries = new ArrayList<>();

  /** The classes whose bindings are checked. */
  @Parameter(defaultValue = "${project.build.outputDirectory}")
  private List<File> classpath;

  /** C headers that stand in for the types of stripped libraries. */
  @Parameter(property = "inquest.headers")
  private List<File> headers = new ArrayList<>();

  /** Folders in which the headers' includes are found. */
  @Parameter private List<File> includes = new ArrayList<>();

  /** Folders with separate debug files. */
  @Parameter private List<File> symbols = new ArrayList<>();

  /** Another platform to judge the bindings for, such as macos-arm64. */
  @Parameter(property = "inquest.target")
  private @Nullable String target;

  /** Whether to fail the build when something could not be compared. */
  @Parameter(property = "inquest.failOnNotCompared", defaultValue = "true")
  private boolean failOnNotCompared;

  /** Where abi.sarif goes. */
  @Parameter(property = "inquest.out", defaultValue = "${project.build.directory}/inquest")
  private File out;

  /** Do nothing. */
  @Parameter(property = "inquest.skip", defaultValue = "false")
  private boolean skip;

  @Override
  public void execute() throws MojoFailureException {
    if (skip) {
      return;
    }
    AbiResult result = check();
    Format.TEXT
        .render(new AbiView(result))
        .lines()
        .forEach(result.findings().isEmpty() ? getLog()::info : getLog()::error);
    if (!result.findings().isEmpty()) {
      throw new MojoFailureException(
          Words.count(result.findings().size(), "mismatch", "mismatches")
              + " at the native boundary; see above.");
    }
    if (failOnNotCompared && (!result.anyRead() || !result.notCompared().isEmpty())) {
      throw new MojoFailureException(
          "Not everything could be compared; see above, or set failOnNotCompared to false.");
    }
  }

  private AbiResult check() throws MojoFailureException {

    try {
      AbiResult result =
          AbiCheck.run(
              new BindingCheck.Request(
                  paths(classpath),
                  paths(binaries),
                  paths(headers),
                  paths(includes),
                  paths(symbols),
                  AbiCheck.target(target)));
      Files.writeString(
          Files.createDirectories(out.toPath()).resolve("abi.sarif"),
          Format.SARIF.render(new AbiView(result)));
      return result;
    } catch (IOException e) {
      throw new MojoFailureException(out + ": " + BadInput.reason(e));
    } catch (BadInput e) {
      throw new MojoFailureException(e.getMessage());
    }
  }

  private static List<Path> paths(List<File> files) {
    return files.stream().map(File::toPath).toList();
  }
}
