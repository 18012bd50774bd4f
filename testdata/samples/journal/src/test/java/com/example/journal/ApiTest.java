package com.example.journal;

import dev.inquest.analyzer.spi.CauseFinder;
import dev.inquest.analyzer.spi.Crash;
import dev.inquest.analyzer.spi.CrashParser;
import dev.inquest.analyzer.spi.Diagnosis;
import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import static org.junit.jupiter.api.Assertions.assertEquals;
import dev.inquest.analyzer.Bug;
import dev.inquest.analyzer.Inquest;

/** Adds a reader and a detector for the reports of an imagined watchdog. */
public class ApiTest {
  /** Reads lines such as {@code watchdog: SIGBUS in flush}. */
  public static final class WatchdogParser implements CrashParser {
    @Override public List<Crash> parse(String source, List<String> lines) {
      String[] words = lines.get(0).split(" ");
      return words[0].equals("watchdog:") ? List.of(Crash.builder("watchdog", source, 1).signal(words[1]).frame("libdisk.so", words[3]).build()) : List.of();
    }
  }

  /** Knows what a bus error means on these machines. */
  public static final class FullDiskFinder implements CauseFinder {
    @Override public List<Diagnosis> causes(Crash crash) {
      if (!crash.format().equals("watchdog") || !crash.signal().orElse("").equals("SIGBUS")) { return List.of(); }
      return List.of(new Diagnosis("full-disk", Diagnosis.Certainty.LIKELY, "The disk was full.", crash.stack().get(0).symbol(),
          List.of(new Diagnosis.Evidence("A write to a mapped file failed.", crash.source(), crash.line())), "Make room."));
    }
  }

  @Test
  void passesExplainingAndSortingFromCode(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("a.txt"), "watchdog: SIGBUS in flush\n");
    Files.writeString(folder.resolve("b.txt"), "watchdog: SIGSEGV in scan\n");

    Diagnosis cause = Inquest.create().explain(List.of(first)).found().get(0).cause().orElseThrow();
    List<Bug> bugs = Inquest.create().triage(List.of(folder)).found();

    assertEquals("full-disk in flush", cause.kind() + " in " + cause.culprit());
    assertEquals(2, bugs.size());
  }
}
