package dev.inquest.analyzer.internal.triage;

import dev.inquest.analyzer.internal.enrich.Investigation;
import dev.inquest.analyzer.internal.enrich.site.FrameRules;
import dev.inquest.analyzer.internal.enrich.site.Names;
import dev.inquest.analyzer.internal.enrich.site.Origins;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.evidence.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a crash ran on. A trait that one bug's crashes share and the rest lack may have caused it.
 */
final class Traits {
  private Traits() {}

  static List<String> of(Investigation facts) {
    Set<String> traits = new LinkedHashSet<>();
    CrashLog log = facts.log();
    if (log != null) {
      libraries(log).forEach(library -> traits.add("library " + library));
    }
    Platform platform = facts.platform();
    if (platform.jdk() != null) {
      traits.add("JDK " + platform.jdk());
    }
    if (log != null) {
      add(traits, "JDK build ", log.line(Topic.JDK_BUILD));
      add(traits, "CPU ", log.line(Topic.CPU_MODEL));
      add(traits, "system ", log.line(Topic.OS));
    }
    if (platform.os() != null && platform.arch() != null) {
      traits.add("platform " + Words.lower(platform.os()) + " " + Words.lower(platform.arch()));
    }
    return List.copyOf(traits);
  }

  private static void add(Set<String> traits, String label, @Nullable Cited<String> line) {
    if (line != null) {
      traits.add(label + line.value());
    }
  }

  /** Those on the stack first. A version is often only in the name of a library's folder. */
  private static List<String> libraries(CrashLog log) {
    List<String> names = new ArrayList<>();
    for (Frame frame : FrameRules.telling(log.nativeFrames())) {
      String module = frame.module();
      if (module != null && frame.kind() == Frame.Kind.NATIVE) {
        names.add(Names.versionedModule(module));
      }
    }
    for (LoadedModule module : Origins.brought(log.modules())) {
      String name = Names.versionedModule(module.name());
      String folder =
          Words.fileName(
              module
                  .path()
                  .substring(0, Math.max(0, module.path().length() - module.name().length() - 1)));
      names.add(name);
      if (folder.chars().anyMatch(Character::isDigit)
          && Names.versionedModule(folder).equals(folder)) {
        names.add(folder + "/" + name);
      }
    }
    return names;
  }
}
