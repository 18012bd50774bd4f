package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.prototype.LibraryNames;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.recording.internal.model.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The libraries of a process, by address and by name. */
final class ProcessLibraries {
  /** An address as the file of its library counts it. */
  record Place(Binary binary, DebugInfo types, long address) {}

  private final List<Library> libraries = new ArrayList<>();
  private final Function<String, Optional<Binary>> binaries;

  ProcessLibraries(
      @Nullable CrashLog log,
      @Nullable RecordedRun run,
      Function<String, Optional<Binary>> binaries) {
    this.binaries = binaries;
    for (LoadedModule module : log == null ? List.<LoadedModule>of() : log.modules()) {
      libraries.add(new Library(module.path(), module.buildId(), module.base(), module.end(), 0));
    }
    if (run != null) {
      libraries.addAll(run.recording().libraries());
    }
  }

  List<String> paths() {
    return libraries.stream().map(Library::path).distinct().toList();
  }

  Optional<Binary> binary(String path) {
    return binaries.apply(path);
  }

  /** The path of the library that holds a function; failing that, the name that Java gave. */
  String pathOf(long address, String name) {
    String stem = LibraryNames.stem(name);
    return at(address)
        .map(Library::path)
        .or(() -> paths().stream().filter(path -> LibraryNames.stem(path).equals(stem)).findFirst())
        .orElse(name);
  }

  /** Null unless the address lies in a library whose debug information describes types. */
  @Nullable Place place(long address) {
    Library library = at(address).orElse(null);
    Binary binary = library == null ? null : binary(library.path()).orElse(null);
    DebugInfo types = binary == null ? null : binary.debugInfo();
    if (library == null || binary == null || types == null || !types.describesTypes()) {
      return null;
    }
    return new Place(binary, types, address - library.start() + binary.baseAddress());
  }

  private Optional<Library> at(long address) {
    return libraries.stream()
        .filter(library -> library.start() <= address && address < library.end())
        .findFirst();
  }
}
