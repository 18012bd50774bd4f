package com.example.journal;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import static org.junit.jupiter.api.Assertions.assertEquals;

/** Kills Surefire's own fork, with nothing of Inquest's in the test. */
class ForkKillingTest {
  @Test
  void readsAMissingJournal(@TempDir Path folder) { assertEquals(0, Journal.countAndClose(Journal.locate(folder.resolve("missing")))); }
}
