package dev.inquest.agent.internal.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.model.Loss;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeContainer;

class DamageTest {
  private static final int HEADER_BYTES = 56;
  private static final int PAGE = 4096;

  private static byte[] whole;
  private static Recording intact;

  /** The offsets of the bytes that are not zero, since most of a short recording is. */
  private static int[] used;

  @BeforeContainer
  static void record() throws IOException {
    Path file = Files.createTempFile("whole", ".rec");
    new BusyWriter(file).write(1, 700);
    whole = Files.readAllBytes(file);
    Files.delete(file);
    intact = Recording.read(whole);
    used = IntStream.range(0, whole.length).filter(at -> whole[at] != 0).toArray();
  }

  @Property(seed = "7", tries = 150)
  void aCutRecordingGivesTheRestAndReportsTheLoss(@ForAll Random random) throws IOException {
    int length = Math.max(HEADER_BYTES, used[random.nextInt(used.length)]);

    Recording cut = Recording.read(Arrays.copyOf(whole, length));

    BusyWriter.assertNothingInvented(cut);
    assertThat(cut.process().pid()).isEqualTo(41);
    assertThat(cut.losses())
        .contains(
            new Loss(
                Loss.Cause.DAMAGED, "bytes cut off the end of the file", whole.length - length));
  }

  @Property(seed = "11", tries = 300)
  void aFlippedBitChangesNothingOrIsReported(@ForAll Random random) throws IOException {
    byte[] bytes = whole.clone();
    int at = random.nextBoolean() ? used[random.nextInt(used.length)] : used[random.nextInt(2000)];
    bytes[Math.max(at, PAGE)] ^= (byte) (1 << random.nextInt(8));

    assertReportedOrHarmless(Recording.read(bytes));
  }

  @Property(seed = "13", tries = 200)
  void anOverwrittenStretchChangesNothingOrIsReported(@ForAll Random random) throws IOException {
    byte[] bytes = whole.clone();
    int at = Math.max(PAGE, used[random.nextInt(used.length)]);
    byte[] noise = new byte[Math.min(1 + random.nextInt(2 * PAGE), whole.length - at)];
    random.nextBytes(noise);
    System.arraycopy(noise, 0, bytes, at, noise.length);

    assertReportedOrHarmless(Recording.read(bytes));
  }

  @Example
  void theCallsOutliveTheHeader() throws IOException {
    byte[] bytes = whole.clone();
    Arrays.fill(bytes, 0, PAGE, (byte) 0);

    Recording damaged = Recording.read(bytes);

    assertThat(Recording.isRecording(Arrays.copyOf(bytes, Recording.SNIFF_LENGTH))).isTrue();
    assertThat(damaged.events()).isEqualTo(intact.events());
    assertThat(damaged.losses()).contains(new Loss(Loss.Cause.DAMAGED, "damaged header", 1));
  }

  @Example
  void oneDamagedCallCostsOnlyThatCall() throws IOException {
    byte[] bytes = whole.clone();
    bytes[offsetOf(~650L)] ^= 1;

    assertThat(Recording.read(bytes).calls()).hasSize(intact.calls().size() - 1);
  }

  @Example
  void aZeroedPageInsideAHistoryIsReported() throws IOException {
    byte[] bytes = whole.clone();
    int page = offsetOf(~650L) / PAGE * PAGE;
    Arrays.fill(bytes, page, page + PAGE, (byte) 0);

    assertThat(Recording.read(bytes).losses())
        .extracting(Loss::what)
        .contains("calls missing from a thread's history");
  }

  @Example
  void whatCannotBeReadGetsAClearMessage() {
    byte[] newer = whole.clone();
    newer[8] = 2;

    assertThatThrownBy(() -> Recording.read(newer))
        .hasMessage(
            "the recording has format 2 and this Inquest reads format 1: use a newer Inquest");
    assertThatThrownBy(() -> Recording.read(new byte[0]))
        .hasMessageStartingWith("not an Inquest recording");
    assertThatThrownBy(() -> Recording.read(Arrays.copyOf(whole, 20)))
        .hasMessageContaining("cut short");
  }

  private static int offsetOf(long word) {
    ByteBuffer words = ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN);
    return IntStream.iterate(0, at -> at + Long.BYTES)
        .filter(at -> words.getLong(at) == word)
        .findFirst()
        .orElseThrow();
  }

  private static void assertReportedOrHarmless(Recording damaged) {
    BusyWriter.assertNothingInvented(damaged);
    if (damaged.losses().stream().noneMatch(loss -> loss.cause() == Loss.Cause.DAMAGED)) {
      assertThat(damaged.events()).isEqualTo(intact.events());
      assertThat(damaged.process()).isEqualTo(intact.process());
    }
  }
}
