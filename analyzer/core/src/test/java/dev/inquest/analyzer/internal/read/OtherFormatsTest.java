package dev.inquest.analyzer.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.enrich.fault.Faults;
import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.Platform.Os;
import dev.inquest.analyzer.internal.evidence.Topic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OtherFormatsTest {
  private static final String SUREFIRE =
      """
      [ERROR] The forked VM terminated without properly saying goodbye. VM crash or System.exit called?
      [ERROR] Command was /bin/sh -c java -jar surefirebooter.jar
      [ERROR] Process Exit Code: %d
      [ERROR] Crashed tests:
      [ERROR] com.example.CodecTest
      [ERROR] org.apache.maven.surefire.booter.SurefireBooterForkException: The forked VM terminated without properly saying goodbye.
      [ERROR] Process Exit Code: %<d
      """;

  @ParameterizedTest
  @CsvSource({
    "apple.crash, apple-crash, MACOS, AARCH64, SIGBUS, libref.dylib, ref_error_release, TEXT, 812",
    "apple.ips, ips, MACOS, AARCH64, SIGSEGV, libref.dylib, ref_error_release, TEXT, 812",
    "tombstone.txt, tombstone, ANDROID, AARCH64, SIGSEGV, libcodec.so, codec::Frame::size() const, POISON, 812",
    "openj9.txt, openj9, LINUX, X86_64, SIGSEGV, libcodec.so, frame_size, NEAR_NULL, 812",
    "javacore.txt, javacore, WINDOWS, X86_64, EXCEPTION_ACCESS_VIOLATION, codec.dll, frame_size, NULL, 812",
    "gdb.txt, gdb, LINUX, X86_64, SIGBUS, libcodec.so, codec::Frame<int (*)(char)>::size(bool) const, NEAR_NULL,"
  })
  void readsTheDeath(
      String name,
      String format,
      Os os,
      Arch arch,
      String signal,
      String module,
      String symbol,
      AddressClass addressClass,
      Long pid) {
    CrashLog log = Logs.one("It died again:\n" + Logs.written(name) + "\nAny idea?\n");

    assertThat(log.format()).isEqualTo(format);
    assertThat(log.platform().os()).isEqualTo(os);
    assertThat(log.platform().arch()).isEqualTo(arch);
    assertThat(log.identity().pid()).isEqualTo(pid);
    assertThat(log.death().signal()).isEqualTo(signal);
    assertThat(log.death().module()).isEqualTo(module);
    assertThat(log.death().symbol()).isEqualTo(symbol);
    assertThat(Faults.resolve(log).addressClass()).isEqualTo(addressClass);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "apple.crash",
        "apple.ips",
        "tombstone.txt",
        "openj9.txt",
        "javacore.txt",
        "gdb.txt"
      })
  void givesTheSameBehindAPrefixAndTwiceInOneFile(String name) {
    String clean = Logs.written(name);
    String prefixed = clean.replaceAll("(?m)^", "01-05 10:14:03.120   900   900 F DEBUG   : ");

    assertThat(Logs.analyze("report.txt", prefixed).investigation().fault())
        .isEqualTo(Logs.analyze("report.txt", clean).investigation().fault());
    assertThat(Logs.all(clean + "\n" + clean)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "apple.crash",
        "apple.ips",
        "tombstone.txt",
        "openj9.txt",
        "javacore.txt",
        "gdb.txt"
      })
  void neverMisreadsTheAddressOfAReportCutAtAnyByte(String name) {
    String whole = Logs.written(name);
    Long address = Logs.one(whole).signal().address();

    for (int length = 0; length < whole.length(); length++) {
      for (CrashLog log : Logs.all(whole.substring(0, length))) {
        Fault fault = Faults.resolve(log);
        // gdb does not pad its addresses, so a cut one cannot be told from a short one.
        if (fault != null && fault.reportedAddress() != null && !name.equals("gdb.txt")) {
          assertThat(fault.reportedAddress()).as("cut at %d", length).isEqualTo(address);
        }
      }
    }
  }

  @Test
  void putsBackTheBitsThatAppleStripsFromAnAddress() {
    Fault fault = Faults.resolve(Logs.one(Logs.written("apple.ips")));

    assertThat(fault.instruction()).isEqualTo("ldr x8, [x0, #8]");
    assertThat(fault.text()).isEqualTo("Internal");
  }

  @Test
  void readsATranslationAndItsJsonAsOneReport() {
    assertThat(
            Logs.one(Logs.written("apple.crash") + "\nFull Report\n\n" + Logs.written("apple.ips"))
                .format())
        .isEqualTo("ips");
  }

  @Test
  void readsOnlyTheCrashedThreadsFrames() {
    assertThat(
            Logs.one(Logs.written("gdb.txt")).nativeFrames().stream().map(Frame::describe).skip(1))
        .containsExactly("decode (src/codec.cc:88)", "0x7fffe1000600");
    assertThat(Logs.one(Logs.written("tombstone.txt")).javaFrames().stream().map(Frame::describe))
        .containsExactly("com.example.Codec.decode");
    assertThat(Logs.one(Logs.written("javacore.txt")).javaFrames().stream().map(Frame::describe))
        .containsExactly("com.example.Codec.decode", "com.example.Main.main (Main.java:12)");
  }

  @Test
  void aJavacoreOnRequestIsNoDeath() {
    String dump =
        Logs.written("javacore.txt").replace("gpf", "user").replaceAll("(?m)^1XHEXCP.*$", "");

    assertThat(Logs.one(dump).death()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "134, SIGNAL, SIGABRT",
    "137, KILLED, SIGKILL",
    "1, EXIT,",
    "-1073741819, SIGNAL, EXCEPTION_ACCESS_VIOLATION"
  })
  void readsSurefiresDeadFork(int status, Death.Kind kind, String signal) {
    CrashLog log = Logs.one(SUREFIRE.formatted(status));

    assertThat(log.death().kind()).isEqualTo(kind);
    assertThat(log.death().signal()).isEqualTo(signal);
    assertThat(log.line(Topic.TESTS).value()).isEqualTo("com.example.CodecTest");
  }

  @Test
  void joinsADeadForkToTheHeaderBeforeIt() {
    String header = Logs.real("text").substring(0, Logs.real("text").indexOf("-----"));

    CrashLog log = Logs.one(header + SUREFIRE.formatted(134));

    assertThat(log.death().symbol()).isEqualTo("Java_Main_load");
    assertThat(log.line(Topic.TESTS).value()).isEqualTo("com.example.CodecTest");
  }

  @Test
  void readsGradlesDeadWorkerButNotAFailedCommand() {
    String failure =
        "Execution failed for task ':app:test'.\n> Process '%s' finished with non-zero exit value %d\n";

    assertThat(Logs.one(failure.formatted("Gradle Test Executor 3", 139)).death().signal())
        .isEqualTo("SIGSEGV");
    assertThat(Logs.all(failure.formatted("command 'npm'", 1))).isEmpty();
  }
}
