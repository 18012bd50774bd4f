package dev.inquest.analyzer.internal.read.build;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Signals;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.read.scan.CrashReader;
import dev.inquest.analyzer.internal.read.scan.Endings;
import dev.inquest.analyzer.internal.read.scan.FixedTopics;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import dev.inquest.analyzer.internal.read.scan.WindowsExceptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what Surefire and Gradle say when a JVM that they started dies: a status and a name. */
public final class DeadForkReader implements CrashReader {
  private static final String GOODBYE = "The forked VM terminated without";
  private static final String NON_ZERO = "' finished with non-zero exit value ";
  private static final String DAEMON = "Gradle build daemon disappeared unexpectedly";
  private static final Pattern TEST_CLASS =
      Pattern.compile("(?:\\[\\w+] *)?([\\w$]+(?:[.#][\\w$]+)*)");
  private static final int SUREFIRE_LINES = 12;

  /** What a fork left: Maven repeats it several times in one failure. */
  private record Fork(String format, @Nullable Long status, List<String> tests) {}

  @Override
  public int opening(String line) {
    if (line.contains(GOODBYE)) {
      return line.indexOf("[ERROR]");
    }
    return line.contains(NON_ZERO) ? line.indexOf("> Process '") : -1;
  }

  @Override
  public List<CrashLog> read(TextFile file) {
    Map<Fork, Citation> forks = new LinkedHashMap<>();
    Span all = Span.of(file);
    String task = null;
    for (int i = 0; i < all.to(); i++) {
      String line = all.line(i);
      Fork fork = null;
      if (line.contains(GOODBYE)) {
        fork = surefire(new Span(file, i, Math.min(all.to(), i + SUREFIRE_LINES)));
      } else if (line.contains("Execution failed for task '")) {
        task = Scan.between(line, "task '", "'");
      } else if (line.contains(NON_ZERO)) {
        fork = gradle(line, task);
      } else if (line.contains(DAEMON)) {
        fork = new Fork("gradle", null, List.of());
      }
      if (fork != null) {
        forks.putIfAbsent(fork, all.cite(i));
      }
    }
    Map<Optional<Long>, Long> byStatus =
        forks.keySet().stream()
            .collect(
                Collectors.groupingBy(
                    fork -> Optional.ofNullable(fork.status), Collectors.counting()));
    return forks.entrySet().stream()
        .filter(fork -> !isRepeat(fork.getKey(), forks.size(), byStatus))
        .map(fork -> toLog(fork.getKey(), fork.getValue()))
        .toList();
  }

  /** A message that names no test adds nothing to another, unless its status differs. */
  private static boolean isRepeat(Fork fork, int all, Map<Optional<Long>, Long> byStatus) {
    long alike = fork.status == null ? all : byStatus.getOrDefault(Optional.of(fork.status), 0L);
    return fork.tests.isEmpty() && alike > 1;
  }

  private static Fork surefire(Span lines) {
    int exit = lines.find(line -> line.contains("Process Exit Code:"));
    List<String> tests = new ArrayList<>();
    for (Cited<String> line :
        lines.after(lines.find(text -> text.contains("Crashed tests:"))).all()) {
      Matcher test = TEST_CLASS.matcher(line.value());
      if (!test.matches()) {
        break;
      }
      tests.add(test.group(1));
    }
    return new Fork(
        "surefire", exit < 0 ? null : status(lines.line(exit), "Process Exit Code:"), tests);
  }

  /**
   * Any program that Gradle runs may fail. Only a test JVM's end, or a crash's status, is a death.
   */
  private static @Nullable Fork gradle(String line, @Nullable String task) {
    Long status = status(line, NON_ZERO);
    boolean crashed = status != null && (status < 0 || Signals.ofStatus(status, null) != null);
    return line.contains("Gradle Test Executor")
            || (crashed && (line.contains("java") || line.contains("Gradle ")))
        ? new Fork("gradle", status, task == null ? List.of() : List.of(task))
        : null;
  }

  private static @Nullable Long status(String line, String marker) {
    String text = Objects.toString(Scan.after(line, marker), "");
    Long size = Scan.number(text, text.startsWith("-") ? 1 : 0);
    return size != null && text.startsWith("-") ? Long.valueOf(-size) : size;
  }

  private static CrashLog toLog(Fork fork, Citation at) {
    boolean windows = fork.status != null && isException(fork.status);
    return CrashLog.builder(fork.format, at)
        .platform(new Platform(windows ? Platform.Os.WINDOWS : null, null, null))
        .death(death(fork.status, at))
        .topics(
            new FixedTopics()
                .with(Topic.TESTS, fork.tests.stream().map(test -> new Cited<>(test, at)).toList()))
        .build();
  }

  /** Windows makes an unhandled exception's code the exit status, and its top bit is set. */
  private static boolean isException(long status) {
    return (int) status < -0x1_0000;
  }

  private static Death death(@Nullable Long status, Citation at) {
    if (status == null) {
      return new Death(Death.Kind.OTHER, null, null, null, "the JVM vanished", at);
    }
    String detail = "status " + status;
    String signal =
        isException(status)
            ? WindowsExceptions.name(status & 0xffff_ffffL)
            : Signals.ofStatus(status, null);
    return signal == null
        ? new Death(Death.Kind.EXIT, null, null, null, detail, at)
        : Endings.bySignal(signal, List.of(), detail, at);
  }
}
