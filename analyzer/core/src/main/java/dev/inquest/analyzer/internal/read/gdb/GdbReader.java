package dev.inquest.analyzer.internal.read.gdb;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.CrashedThread;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.Platform.Arch;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.analyzer.internal.evidence.Signals;
import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.evidence.Topic;
import dev.inquest.analyzer.internal.read.scan.CrashReader;
import dev.inquest.analyzer.internal.read.scan.Endings;
import dev.inquest.analyzer.internal.read.scan.FixedTopics;
import dev.inquest.analyzer.internal.read.scan.RegisterFile;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a gdb session, or a backtrace pasted from one. */
public final class GdbReader implements CrashReader {
  private static final Pattern STOP =
      Pattern.compile(
          "(?:Program|Thread ([\\d.]+)(?: \"(.{0,64})\")?) (?:received|terminated with) signal (\\w+),");
  private static final Pattern REGISTER =
      Pattern.compile("([a-z]\\w{1,5}) {3,}(0x\\p{XDigit}+) .*");

  /** How far before the stop a runtime's last message may stand. */
  private static final int MESSAGE_LINES = 8;

  @Override
  public int opening(String line) {
    if (line.contains(" signal ")) {
      Matcher stop = STOP.matcher(line);
      return stop.find() ? stop.start() : -1;
    }
    return line.indexOf("#0  0x");
  }

  /** A JVM takes many harmless signals under a debugger, so only those with a backtrace count. */
  @Override
  public List<CrashLog> read(TextFile file) {
    List<Span> stops =
        Span.split(file, line -> line.contains(" signal ") && STOP.matcher(line).lookingAt());
    List<Span> traced = stops.stream().filter(stop -> stop.find(GdbFrames::isTop) >= 0).toList();
    if (traced.isEmpty()) {
      Span all = Span.of(file);
      int top = all.find(GdbFrames::isTop);
      traced =
          top >= 0
              ? List.of(all.startingAt(top))
              : stops.subList(Math.max(0, stops.size() - 1), stops.size());
    }
    Platform platform = traced.isEmpty() ? Platform.UNKNOWN : platform(Span.of(file));
    return traced.stream().map(session -> read(session, platform)).toList();
  }

  private static CrashLog read(Span session, Platform platform) {
    Citation at = session.cite(session.from());
    Matcher stop = STOP.matcher(session.line(session.from()));
    boolean stopped = stop.lookingAt();
    List<Frame> frames = GdbFrames.read(crashedThread(session, stopped ? stop.group(1) : null));

    RegisterFile registers = new RegisterFile(platform.arch());
    for (Cited<String> line : session.all()) {
      Matcher register = REGISTER.matcher(line.value());
      if (register.matches()) {
        registers.put(register.group(1), Scan.hex(register.group(2), 0), line.at());
      }
    }
    List<Cited<String>> before =
        new Span(session.file(), Math.max(0, session.from() - MESSAGE_LINES), session.from()).all();
    CrashLog.Builder log =
        registers
            .addTo(CrashLog.builder("gdb", at))
            .platform(platform)
            .death(death(stopped ? stop.group(3) : null, session, frames))
            .signal(signalInfo(session))
            .thread(
                stopped && stop.group(2) != null
                    ? new CrashedThread(null, stop.group(2), null, null, null, null, at)
                    : null)
            .nativeFrames(frames)
            .topics(new FixedTopics().with(Topic.HEADER, before))
            .partial(frames.isEmpty());
    Long top = frames.isEmpty() ? null : frames.get(0).address();
    if (top != null && registers.pc() == null) {
      log.pc(new Cited<>(top, frames.get(0).at()));
    }
    return log.build();
  }

  /** {@code thread apply all bt} lists the threads last to first. */
  private static Span crashedThread(Span session, @Nullable String named) {
    int current = session.find("[Current thread is ");
    String number =
        named != null ? named : current < 0 ? "1" : Scan.between(session.line(current), "is ", " ");
    int heading = session.find("Thread " + number + " (");
    return heading < 0 ? session : session.after(heading).until(line -> line.startsWith("Thread "));
  }

  private static @Nullable Death death(@Nullable String printed, Span session, List<Frame> frames) {
    Citation at = session.cite(session.from());
    Long number = printed == null ? null : Scan.number(printed, 0);
    String signal = number == null ? printed : Signals.name(number, null);
    if (signal == null
        && frames.stream()
            .map(Frame::symbol)
            .anyMatch(name -> name != null && name.matches("(__GI_)?abort"))) {
      signal = "SIGABRT";
    }
    if (signal == null) {
      boolean handled = session.find(line -> line.contains("<signal handler called>")) >= 0;
      return handled
          ? new Death(
              Death.Kind.OTHER, null, null, null, "a signal that the backtrace does not name", at)
          : null;
    }
    return signal.equals("SIGINT") || signal.equals("SIGSTOP")
        ? null
        : Endings.bySignal(signal, frames, null, at);
  }

  /** The fault address is there only if the session printed {@code $_siginfo}. */
  private static @Nullable SignalInfo signalInfo(Span session) {
    int whole = session.find(line -> line.contains("si_addr = 0x"));
    int asked = session.find(line -> line.stripTrailing().endsWith(".si_addr"));
    int index = whole >= 0 ? whole : asked >= 0 && asked + 1 < session.to() ? asked + 1 : -1;
    Long address =
        index < 0 ? null : Scan.hexAfter(session.line(index), whole >= 0 ? "si_addr =" : "*)");
    boolean general = session.find(line -> line.contains("si_code = 128")) >= 0;
    return address == null
        ? null
        : new SignalInfo(general ? "SI_KERNEL" : null, address, null, null, session.cite(index));
  }

  private static Platform platform(Span session) {
    Predicate<String> mentions = text -> session.find(line -> line.contains(text)) >= 0;
    Arch arch = null;
    if (session.find("rip ") >= 0 || mentions.test("x86_64-")) {
      arch = Arch.X86_64;
    } else if (session.find("x29 ") >= 0 || mentions.test("aarch64-")) {
      arch = Arch.AARCH64;
    } else if (session.find("eip ") >= 0 || mentions.test("i386-")) {
      arch = Arch.X86;
    }
    return new Platform(
        mentions.test("linux") || mentions.test("(LWP ") ? Platform.Os.LINUX : null, arch, null);
  }
}
