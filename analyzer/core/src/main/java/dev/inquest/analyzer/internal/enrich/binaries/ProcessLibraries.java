package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The binaries of one process, each looked for when it is first needed. */
final class ProcessLibraries {
  private final ModuleList modules;
  private final @Nullable CrashLog log;
  private final Whereabouts places;
  private final BinaryCache cache;
  private final Map<ProcessModule, Optional<ProcessLibrary>> sought = new LinkedHashMap<>();
  private final Set<ProcessModule> refused = new HashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();

  ProcessLibraries(
      ModuleList modules, @Nullable CrashLog log, Whereabouts places, BinaryCache cache) {
    this.modules = modules;
    this.log = log;
    this.places = places;
    this.cache = cache;
  }

  ModuleList modules() {
    return modules;
  }

  @Nullable ProcessLibrary of(@Nullable ProcessModule module) {
    return module == null ? null : sought.computeIfAbsent(module, this::find).orElse(null);
  }

  @Nullable ProcessLibrary at(long address) {
    return of(modules.at(address));
  }

  /** As {@link #at}, but only where a build id leaves no doubt. */
  @Nullable ProcessLibrary identifiedAt(long address) {
    ProcessModule module = modules.at(address);
    return module == null || module.buildId() == null ? null : of(module);
  }

  /** Whether libraries off the stack are worth looking for. A foreign log must cost little. */
  boolean mayBeAtHand() {
    return !places.foreign() || !places.folders().isEmpty() || !found().isEmpty();
  }

  List<ProcessLibrary> found() {
    return sought.values().stream().flatMap(Optional::stream).toList();
  }

  /** Whether this machine has a file by the module's name that was not shown to be its build. */
  boolean wasRefused(ProcessModule module) {
    return refused.contains(module);
  }

  /**
   * Runs a query on binaries. Damage in one is noted, and the report goes on without the answer.
   */
  <T> T guarded(Supplier<T> query, T otherwise) {
    try {
      return query.get();
    } catch (BinaryException e) {
      problems.add(Words.fileName(e.source()) + " could not be read in full: " + e.reason() + ".");
      return otherwise;
    }
  }

  List<String> problems() {
    return List.copyOf(problems);
  }

  private Optional<ProcessLibrary> find(ProcessModule module) {
    BinaryFinder finder =
        new BinaryFinder(module, new BuildCheck(module, log, modules), places, cache);
    Optional<Binary> binary = guarded(() -> Optional.ofNullable(finder.find()), Optional.empty());
    if (binary.isEmpty() && finder.sawAnotherBuild()) {
      refused.add(module);
    }
    return binary.map(it -> new ProcessLibrary(module.path(), module.base(), it));
  }
}
