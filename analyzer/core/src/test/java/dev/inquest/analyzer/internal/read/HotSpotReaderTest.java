package dev.inquest.analyzer.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.enrich.fault.Faults;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.Platform.Os;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.input.Input;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.triage.Pile;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HotSpotReaderTest {
  private static final String TEXT = Logs.real("text");

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void readsARealLog(int jdk) {
    CrashLog log = Logs.one(Logs.real("near-null-" + jdk));

    assertThat(log.platform()).isEqualTo(new Platform(Os.LINUX, Arch.X86_64, jdk));
    assertThat(log.death().symbol()).isEqualTo("Java_Main_member");
    assertThat(log.signal().address()).isEqualTo(8);
    assertThat(log.thread().name()).isEqualTo("main");
    assertThat(log.sp().value()).isBetween(log.thread().stackLow(), log.thread().stackHigh());
    assertThat(log.javaFrames().stream().map(Frame::symbol))
        .containsExactly("Main.member", "Main.main");
    assertThat(log.memoryMap().complete()).isTrue();
    assertThat(log.memoryMap().find(log.pc().value()).path()).endsWith("libnative.so");
    assertThat(log.line(Topic.COMMAND).value()).isEqualTo("Main member hex:0");
    assertThat(log.identity().started()).isBeforeOrEqualTo(log.time());
    assertThat(log.isPartial()).isFalse();
  }

  @Test
  void foldsTheAgentsFrameIntoItsWrapper() {
    String text = Logs.real("recorded");

    assertThat(text).contains("$$inquest$$copy");
    assertThat(Logs.one(text).javaFrames().stream().map(Frame::symbol))
        .containsExactly("Main.copy", "Main.main");
  }

  @Test
  void findsEachReportAmongOtherText() {
    String header = TEXT.substring(0, TEXT.indexOf("-----"));

    List<CrashLog> logs =
        Logs.all(
            "starting\n"
                + header
                + "$ cat hs_err.log\n"
                + TEXT
                + "\nagain\n"
                + Logs.real("poison"));

    assertThat(logs.stream().map(log -> log.death().symbol()))
        .containsExactly("Java_Main_load", "Java_Main_element");
  }

  @Test
  void readsAFragmentThatLostItsHeader() {
    CrashLog log = Logs.one(TEXT.substring(TEXT.indexOf("---------------  T H R E A D")));

    assertThat(log.death().signal()).isEqualTo("SIGSEGV");
    assertThat(Faults.resolve(log).text()).isEqualTo("Internal");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          6.0_17-b04                                | (14.3-b01 mixed mode windows-amd64 )  | WINDOWS | X86_64  | 6
          Java(TM) SE (7.0_80) (build 1.7.0_80-b15) | (24.80-b11 mixed mode linux-x86 )     | LINUX   | X86     | 7
          (8.0_312-b07) (build )                    | (25.312-b07 mixed mode bsd-amd64 )    | MACOS   | X86_64  | 8
          ''                                        | (25.312-b07 mixed mode linux-ppc64 )  | LINUX   | OTHER   | 8
          ''                                        | (21.0.1+12, tiered, windows-aarch64)  | WINDOWS | AARCH64 | 21
          """)
  void readsEachVersionsPlatform(String jre, String vm, Os os, Arch arch, int jdk) {
    String header =
        "#  SIGSEGV (0xb) at pc=0x00001000, pid=1, tid=2\n#\n# JRE version: %s\n# Java VM: Server VM %s\n";

    assertThat(Logs.one(header.formatted(jre, vm)).platform())
        .isEqualTo(new Platform(os, arch, jdk));
  }

  @ParameterizedTest
  @CsvSource({
    "Internal Error (safepoint.cpp:712), INTERNAL_ERROR,",
    "INVALID (0xe0000000) at pc=0x0000000000000000, INTERNAL_ERROR,",
    "Internal Error (0xe06d7363), SIGNAL, EXCEPTION_UNCAUGHT_CXX_EXCEPTION",
    "Out of Memory Error (os_linux.cpp:2627), OUT_OF_MEMORY,"
  })
  void tellsTheKindsOfDeath(String error, Death.Kind kind, String signal) {
    Death death = Logs.one(Logs.hotSpot("linux-amd64", error, "", "")).death();

    assertThat(death.kind()).isEqualTo(kind);
    assertThat(death.signal()).isEqualTo(signal);
  }

  @Property(seed = "7", tries = 600)
  void aCutLogLosesFactsButInventsNone(@ForAll @IntRange(max = 16_000) int length) {
    CrashLog whole = Logs.one(TEXT);

    for (CrashLog cut : Logs.all(TEXT.substring(0, length))) {
      Fault fault = Faults.resolve(cut);
      assertThat(cut.isPartial()).isTrue();
      assertThat(cut.platform().or(whole.platform())).isEqualTo(whole.platform());
      assertThat(cut.identity().pid()).isIn(null, whole.identity().pid());
      assertThat(cut.death().symbol()).isIn(null, whole.death().symbol());
      assertThat(whole.registers().all()).containsAllEntriesOf(cut.registers().all());
      assertThat(fault == null ? null : fault.address()).isIn(null, 0x6c616e7265746e49L);
    }
  }

  @Property(seed = "7", tries = 400)
  void damageNeverStopsTheAnalysis(@ForAll long seed, @ForAll @IntRange(max = 6) int which) {
    String sample =
        which == 6
            ? TEXT.substring(0, 14_000)
            : Logs.written(
                List.of(
                        "apple.crash",
                        "apple.ips",
                        "tombstone.txt",
                        "openj9.txt",
                        "javacore.txt",
                        "gdb.txt")
                    .get(which));
    Random random = new Random(seed);
    StringBuilder damaged = new StringBuilder(sample);
    for (int i = 0; i < sample.length() / 150; i++) {
      int at = random.nextInt(damaged.length());
      String junk =
          List.of("", "\n", "9999999999999999999", "(", ")", "]", "0x", " ", "\"", "-", ",")
              .get(random.nextInt(11));
      damaged.replace(at, at + random.nextInt(6), junk);
    }
    Input input = Input.of("damaged.txt", damaged.toString().getBytes(UTF_8));

    List<Unreadable> unreadable =
        Explainer.standard()
            .analyzeInputs(
                List.of(input),
                analysis -> {
                  assertThat(analysis.failures()).isEmpty();
                  new Pile().add(analysis);
                });

    assertThat(unreadable).allMatch(problem -> problem.reason().contains("no crash report"));
  }
}
