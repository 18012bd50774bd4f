package com.example.journal;

import org.junit.jupiter.api.BeforeEach;
import java.nio.file.Files;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import dev.inquest.junit.ExpectCrash;
import dev.inquest.junit.InChildJvm;
import dev.inquest.junit.NoNativeLeaks;

/** Some of these fail on purpose; their names say which. */
class IsolatedTest {
  @TempDir Path folder;
  private Path journal;

  @BeforeEach
  void write() throws IOException { journal = Files.writeString(folder.resolve("journal"), "one\ntwo\n"); }

  @Test @InChildJvm
  void failsWithItsCrash() { assertEquals(0, Journal.countAndClose(Journal.locate(folder.resolve("missing")))); }

  @Test @InChildJvm
  void failsAnAssertion() { assertEquals(3, Journal.countAndClose(Journal.locate(journal))); }

  @Test @InChildJvm
  void isSkipped() { assumeTrue(Files.isDirectory(journal)); }

  @ParameterizedTest @ValueSource(ints = 2) @InChildJvm
  void passesInAChild(int lines) { System.err.println("free(): double free detected in tcache 2, says a test that survives");
assertEquals(lines, Journal.countAndClose(Journal.locate(journal))); }

  @Test @ExpectCrash(cause = "null-argument", culprit = "Journal.locate")
  void passesByCrashing() { Journal.countAndClose(Journal.locate(folder.resolve("missing"))); }

  @Test @ExpectCrash(cause = "double-free")
  void failsForAnotherCause() { Journal.countAndClose(Journal.locate(folder.resolve("missing"))); }

  @Test @NoNativeLeaks
  void failsForALeak() { assertNotNull(Journal.locate(journal)); }

  @Test @NoNativeLeaks
  void passesWithoutALeak() { assertEquals(2, Journal.countAndClose(Journal.locate(journal))); }
}
