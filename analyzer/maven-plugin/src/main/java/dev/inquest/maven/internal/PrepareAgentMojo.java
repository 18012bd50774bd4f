package dev.inquest.maven.internal;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.launch.Launch;
import dev.inquest.analyzer.internal.launch.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Attaches the agent to Surefire's and Failsafe's forks, and explains any that dies. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven injects the fields.
public final class PrepareAgentMojo extends AbstractMojo {
  private static final String MORE_CLASS_PATH = "maven.test.additionalClasspath";

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true)
  private MavenSession session;

  @Parameter(defaultValue = "${plugin.artifactMap}", readonly = true)
  private Map<String, Artifact> artifacts;

  /** Where recordings, crash logs and reports go. */
  @Parameter(property = "inquest.out", defaultValue = "${project.build.directory}/inquest")
  private File out;

  /** The property to which the JVM options are added. */
  @Parameter(property = "inquest.propertyName", defaultValue = "argLine")
  private String propertyName;

  /** Turn calls that are known to be fatal into exceptions. */
  @Parameter(property = "inquest.guard", defaultValue = "false")
  private boolean guard;

  /** Library profiles for the agent. */
  @Parameter private List<File> profiles = new ArrayList<>();

  /** Do nothing. */
  @Parameter(property = "inquest.skip", defaultValue = "false")
  private boolean skip;

  @Override
  public void execute() throws MojoExecutionException {
    Properties properties = project.getProperties();
    if (skip) {
      // A POM that says @{argLine} needs the property even so.
      properties.putIfAbsent(propertyName, "");
      return;
    }
    try {
      Forks forks = new Forks(out.toPath(), getLog());
      Launch launch =
          Launch.of(List.of(), jar("inquest-agent"), out.toPath())
              .withAgentOption("guard", String.valueOf(guard));
      for (File profile : profiles) {
        launch = launch.withAgentOption("profile", profile.toString());
      }
      String options =
          Run.jvmOptions(launch).stream()
              .map(option -> '"' + option + '"')
              .collect(Collectors.joining(" "));
      properties.merge(propertyName, options, (old, added) -> old + " " + added);
      properties.merge(
          MORE_CLASS_PATH,
          jar("inquest-junit-marks").toString(),
          (old, added) -> old + "," + added);
      ForkWatcher.of(session).watch(project, forks);
    } catch (IOException e) {
      throw new MojoExecutionException(out + ": " + BadInput.reason(e));
    }
    if (session.getUserProperties().containsKey(propertyName)) {
      getLog()
          .warn(
              "-D"
                  + propertyName
                  + " on the command line hides the agent's options from the tests.");
    }
  }

  private Path jar(String artifactId) {
    return Objects.requireNonNull(artifacts.get("dev.inquest:" + artifactId), artifactId)
        .getFile()
        .toPath();
  }
}
