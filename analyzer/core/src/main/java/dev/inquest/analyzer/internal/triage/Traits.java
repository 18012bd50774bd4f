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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a crash ran on. A trait that one bug's crashes share and the rest lack may have caused it.
 */
final class Traits {
  private static final List<String> LIBRARY_ENDINGS = List.of(".so", ".dll", ".dylib", ".jnilib");

  private Traits() {}

  /**
   * The likeliest to matter come first: the libraries on the stack, the platform, other libraries.
   */
  static List<String> of(Investigation facts) {
    Set<String> traits = new LinkedHashSet<>();
    CrashLog log = facts.log();
    List<LoadedModule> brought = log == null ? List.of() : Origins.brought(log.modules());
    for (String module : modulesOnStack(log)) {
      traits.add(library(module));
      brought.stream()
          .filter(one -> one.name().equals(module))
          .forEach(one -> addFolder(traits, one));
    }
    Platform platform = facts.platform();
    if (platform.jdk() != null) {
      traits.add("JDK " + platform.jdk());
    }
    if (platform.os() != null && platform.arch() != null) {
      traits.add("platform " + Words.lower(platform.os()) + " " + Words.lower(platform.arch()));
    }
    if (log != null) {
      add(traits, "JDK build ", log.line(Topic.JDK_BUILD));
      add(traits, "CPU ", log.line(Topic.CPU_MODEL));
      add(traits, "system ", log.line(Topic.OS));
      switches(log).forEach(option -> traits.add("option " + option));
    }
    for (LoadedModule module : brought) {
      if (LIBRARY_ENDINGS.stream().anyMatch(module.name()::contains)) {
        traits.add(library(module.name()));
        addFolder(traits, module);
      }
    }
    return List.copyOf(traits);
  }

  /** Whether a trait only narrows another, as a library's folder narrows the library. */
  static boolean narrows(String trait, String other) {
    return trait.startsWith(other + " in ");
  }

  private static List<String> modulesOnStack(@Nullable CrashLog log) {
    return FrameRules.telling(log == null ? List.of() : log.nativeFrames()).stream()
        .filter(frame -> frame.kind() == Frame.Kind.NATIVE)
        .map(Frame::module)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** Only the options that turn something on or off, since a value may be a secret. */
  private static Stream<String> switches(CrashLog log) {
    return log.lines(Topic.JVM_ARGUMENTS).stream()
        .flatMap(line -> Stream.of(line.value().split(" ")))
        .filter(option -> option.startsWith("-XX:+") || option.startsWith("-XX:-"));
  }

  private static String library(String fileName) {
    return "library " + Names.versionedModule(fileName);
  }

  /** A version is often only in the name of the folder. */
  private static void addFolder(Set<String> traits, LoadedModule module) {
    int end = module.path().length() - module.name().length() - 1;
    String folder = Words.fileName(module.path().substring(0, Math.max(0, end)));
    if (!folder.isEmpty() && Names.versionedModule(folder).equals(folder)) {
      traits.add(library(module.name()) + " in " + folder);
    }
  }

  private static void add(Set<String> traits, String label, @Nullable Cited<String> line) {
    if (line != null) {
      traits.add(label + line.value());
    }
  }
}
