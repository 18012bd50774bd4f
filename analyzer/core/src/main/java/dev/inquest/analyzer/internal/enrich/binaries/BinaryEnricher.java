package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Artifact;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.MemoryDump;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gathers {@link BinaryEvidence} for any number of processes, from any number of threads. */
public final class BinaryEnricher {
  private static final int INSTRUCTION_BYTES = 64;

  private final List<Path> symbols;
  private final Map<Path, SymbolFolder> listed = new ConcurrentHashMap<>();

  // Not static, so that the binaries are let go with the enricher.
  private final ThreadLocal<BinaryCache> caches = ThreadLocal.withInitial(BinaryCache::new);

  /** The folders hold binaries, debug files and jars that are not where the process had them. */
  public BinaryEnricher(List<Path> symbols) {
    this.symbols = List.copyOf(symbols);
  }

  public BinaryEvidence gather(@Nullable CrashLog log, @Nullable RecordedRun recording) {
    return new BinaryEvidence(log, libraries(log, recording));
  }

  /** Gives a log that lacks the faulting instruction, as cores do, the bytes from its binary. */
  public CrashLog withInstructions(CrashLog log, @Nullable RecordedRun recording) {
    Cited<Long> pc = log.pc();
    if (log.code() != null || pc == null || log.registers().all().isEmpty()) {
      return log;
    }
    ProcessLibrary library = libraries(log, recording).identifiedAt(pc.value());
    byte[] code =
        library == null
            ? new byte[0]
            : library.binary().bytesAt(library.fileAddress(pc.value()), INSTRUCTION_BYTES);
    return library == null || code.length == 0
        ? log
        : log.toBuilder().code(new MemoryDump(pc.value(), code, library.at())).build();
  }

  private ProcessLibraries libraries(@Nullable CrashLog log, @Nullable RecordedRun recording) {
    Artifact evidence = recording != null ? recording : log;
    Path home = evidence == null ? null : folderOf(evidence);
    List<SymbolFolder> folders = new ArrayList<>();
    symbols.forEach(root -> folders.add(listed.computeIfAbsent(root, SymbolFolder::list)));
    if (home != null && home.resolve(KeptBinaries.FOLDER).toFile().isDirectory()) {
      folders.add(listed.computeIfAbsent(home.resolve(KeptBinaries.FOLDER), SymbolFolder::list));
    }
    ModuleList modules = new ModuleList(log, recording);
    Whereabouts places = Whereabouts.of(folders, home, log, recording, modules);
    return new ProcessLibraries(modules, log, places, caches.get());
  }

  private static @Nullable Path folderOf(Artifact evidence) {
    return Whereabouts.local(evidence.source())
        .filter(Files::isRegularFile)
        .map(file -> file.toAbsolutePath().getParent())
        .orElse(null);
  }
}
