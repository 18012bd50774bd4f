package dev.inquest.agent.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Loss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a busy writer at random moments. {@code -Dinquest.kills=1000} gives the full size. */
class KillTest {
  private static final int KILLS = Integer.getInteger("inquest.kills", 12);
  private static final long LONGEST_LIFE_NANOS = 120_000_000;

  @Test
  void everyRecordingOpensWithNoTornOrInventedRecord(@TempDir Path folder) throws Exception {
    Random random = new Random(20261225);
    Path file = folder.resolve("killed.rec");
    int killedInsideACall = 0;
    for (int kill = 0; kill < KILLS; kill++) {
      Files.deleteIfExists(file);
      runAndKill(file, random.nextLong(LONGEST_LIFE_NANOS));

      Recording recording = Recording.read(file);
      assertThat(recording.calls()).isNotEmpty();
      assertThat(recording.losses())
          .as("kill %d", kill)
          .allMatch(loss -> loss.cause() == Loss.Cause.OVERWRITTEN);
      assertThat(recording.inFlight()).hasSizeLessThanOrEqualTo(2 * BusyWriter.THREADS);
      BusyWriter.assertNothingInvented(recording);
      killedInsideACall += recording.inFlight().isEmpty() ? 0 : 1;
    }
    assertThat(killedInsideACall).isPositive();
  }

  private static void runAndKill(Path file, long life) throws IOException, InterruptedException {
    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                BusyWriter.class.getName(),
                file.toString())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(writer.inputReader().readLine()).isEqualTo("writing");
      LockSupport.parkNanos(life);
      assertThat(writer.isAlive()).isTrue();
    } finally {
      writer.destroyForcibly().waitFor();
    }
  }
}
