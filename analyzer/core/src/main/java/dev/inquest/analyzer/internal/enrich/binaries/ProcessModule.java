package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A library or executable of the process, as the evidence describes it. */
final class ProcessModule {
  private static final Pattern SYSTEM =
      Pattern.compile(
          String.join("|", DataFiles.lines(ProcessModule.class, "system-libraries.txt")));

  /** Who ships a module. */
  enum Owner {
    APPLICATION,
    JDK,
    SYSTEM
  }

  private final LoadedModule loaded;
  private final @Nullable String buildId;
  private final @Nullable String jdkFolder;
  private @Nullable String name;
  private @Nullable Owner owner;

  ProcessModule(LoadedModule loaded, @Nullable String buildId, @Nullable String jdkFolder) {
    this.loaded = loaded;
    this.buildId = buildId;
    this.jdkFolder = jdkFolder;
  }

  String path() {
    return loaded.path();
  }

  String name() {
    if (name == null) {
      name = loaded.name();
    }
    return name;
  }

  /** Where it was loaded, or 0 if unknown. */
  long base() {
    return loaded.base();
  }

  /** From the recording or the crash report, where either has one. */
  @Nullable String buildId() {
    return buildId;
  }

  boolean deleted() {
    return loaded.deleted();
  }

  boolean contains(long address) {
    return loaded.contains(address);
  }

  /** Worked out on demand, since a process has hundreds of modules and a stack only a few. */
  Owner owner() {
    if (owner == null) {
      boolean inJdk = jdkFolder != null && path().startsWith(jdkFolder);
      owner =
          inJdk ? Owner.JDK : SYSTEM.matcher(name()).matches() ? Owner.SYSTEM : Owner.APPLICATION;
    }
    return owner;
  }
}
