package dev.inquest.analyzer.internal.enrich.binaries;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Lazy;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.recording.internal.model.ProcessFacts;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the binaries of one process may be.
 *
 * @param folders those that the user gave, and the one that {@code run} filled
 * @param home the folder that holds the evidence, if it is on disk
 * @param classPath read only when a library is nowhere else
 * @param foreign whether the process ran on another machine, so that its paths mean nothing here
 * @param latest no file changed after this time, in epoch milliseconds, can have been loaded
 */
record Whereabouts(
    List<SymbolFolder> folders,
    @Nullable Path home,
    Supplier<List<Path>> classPath,
    boolean foreign,
    long latest) {

  /** A log's clock time is read as UTC when it names no zone. */
  private static final Duration ZONE_DOUBT = Duration.ofHours(14);

  static Whereabouts of(
      List<SymbolFolder> folders,
      @Nullable Path home,
      @Nullable CrashLog log,
      @Nullable RecordedRun run,
      ModuleList modules) {
    long latest = Long.MAX_VALUE;
    if (log != null) {
      long written = new File(log.source()).lastModified();
      Instant time = log.time();
      latest = written > 0 ? written : latest;
      latest = time == null ? latest : Math.min(latest, time.plus(ZONE_DOUBT).toEpochMilli());
    }
    // With a recording, build ids make any file safe to try.
    boolean foreign = run == null && modules.ranElsewhere();
    Supplier<List<Path>> classPath = foreign ? List::of : new Lazy<>(() -> classPath(log, run));
    return new Whereabouts(folders, home, classPath, foreign, latest);
  }

  /** A path from the evidence, unless this machine cannot spell it or it names a network share. */
  static Optional<Path> local(String path) {
    try {
      return path.startsWith("\\\\") || path.startsWith("//")
          ? Optional.empty()
          : Optional.of(Path.of(path));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  boolean predatesDeath(Path file) {
    return file.toFile().lastModified() <= latest;
  }

  private static List<Path> classPath(@Nullable CrashLog log, @Nullable RecordedRun run) {
    Set<Path> jars = new LinkedHashSet<>();
    if (run != null) {
      ProcessFacts process = run.recording().process();
      Path directory = local(process.workingDirectory()).orElse(Path.of(""));
      process
          .classPath()
          .forEach(entry -> local(entry).map(directory::resolve).ifPresent(jars::add));
    }
    Cited<String> line = log == null ? null : log.line(Topic.CLASS_PATH);
    if (log != null && line != null) {
      // HotSpot writes its log into the working directory unless told otherwise.
      Path written = local(log.source()).orElse(Path.of(""));
      for (String entry : line.value().split(File.pathSeparator, -1)) {
        local(entry.strip()).map(written::resolveSibling).ifPresent(jars::add);
      }
    }
    return jars.stream().filter(Files::isRegularFile).toList();
  }
}
