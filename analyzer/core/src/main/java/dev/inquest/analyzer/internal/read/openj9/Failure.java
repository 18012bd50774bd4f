package dev.inquest.analyzer.internal.read.openj9;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Platform;
import dev.inquest.analyzer.internal.evidence.SignalInfo;
import dev.inquest.analyzer.internal.evidence.Signals;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.read.scan.RegisterFile;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.WindowsExceptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys and values that OpenJ9 prints for a fault, on the console and in a javacore alike. */
final class Failure {
  private static final Pattern REGISTER =
      Pattern.compile("(?i)[re][a-z]{2}|[rx]\\d+|fp|lr|sp|pc|trapno|err|cr2");
  private static final Pattern NATIVE_FRAME =
      Pattern.compile(
          "(?:(\\S.*?)\\+0x\\p{XDigit}+ )?\\((?:(\\S+):(\\d{1,9}), )?(0x\\p{XDigit}+)(?: \\[(.+)\\+(0x\\p{XDigit}+)])?\\)");

  private final Map<String, Cited<String>> values = new LinkedHashMap<>();

  void put(String key, String value, Citation at) {
    values.putIfAbsent(key, new Cited<>(value, at));
  }

  String text(String key) {
    Cited<String> value = values.get(key);
    return value == null ? "" : value.value();
  }

  private @Nullable Long hex(String key) {
    return Scan.hex(text(key), 0);
  }

  /** Adds the death, the signal, the registers and the stack, if these values tell of a fault. */
  boolean describe(CrashLog.Builder log, Platform platform, List<Frame> stack) {
    Long exception = hex("Windows_ExceptionCode");
    Long number = hex("Signal_Number");
    String signal =
        exception != null
            ? WindowsExceptions.name(exception)
            : number == null ? null : Signals.name(number, platform.os());
    Cited<String> where = values.get(exception != null ? "Windows_ExceptionCode" : "Signal_Number");
    if (signal == null || where == null) {
      return false;
    }
    RegisterFile registers = new RegisterFile(platform.arch());
    values.forEach(
        (key, value) ->
            registers.put(REGISTER.matcher(key).matches() ? key : "", hex(key), value.at()));
    List<Frame> frames = fromFault(stack, registers.pc());
    String module = text("Module").isEmpty() ? null : Words.fileName(text("Module"));
    String symbol = text("Symbol").isEmpty() ? null : text("Symbol");
    if (symbol == null && !frames.isEmpty() && Objects.equals(module, frames.get(0).module())) {
      symbol = frames.get(0).symbol();
    }
    registers
        .addTo(log)
        .death(new Death(Death.Kind.SIGNAL, signal, module, symbol, null, where.at()))
        .signal(signalInfo(signal, platform, where.at()))
        .nativeFrames(frames);
    return true;
  }

  private SignalInfo signalInfo(String signal, Platform platform, Citation at) {
    Long code = hex("Signal_Code");
    boolean general = platform.os() == Platform.Os.MACOS && code != null && code == 0;
    String name = code == null || general ? null : Signals.code(signal, code.intValue());
    if (values.containsKey("InaccessibleWriteAddress")) {
      return new SignalInfo(null, hex("InaccessibleWriteAddress"), Fault.Access.WRITE, null, at);
    }
    if (values.containsKey("InaccessibleReadAddress")) {
      return new SignalInfo(null, hex("InaccessibleReadAddress"), Fault.Access.READ, null, at);
    }
    return new SignalInfo(name, hex("InaccessibleAddress"), null, null, at);
  }

  /** A javacore's stack starts in the code that wrote it, and reaches the fault further down. */
  private List<Frame> fromFault(List<Frame> stack, @Nullable Cited<Long> pc) {
    for (int i = 0; pc != null && i < stack.size(); i++) {
      if (pc.value().equals(stack.get(i).address())) {
        return stack.subList(i, stack.size());
      }
    }
    Cited<String> module = values.get("Module");
    Long base = hex("Module_base_address");
    if (module == null) {
      return stack;
    }
    String name = Words.fileName(module.value());
    return List.of(
        new Frame(
            kind(name),
            pc == null ? null : pc.value(),
            name,
            pc == null || base == null ? null : pc.value() - base,
            text("Symbol").isEmpty() ? null : text("Symbol"),
            null,
            0,
            Frame.Trust.REPORTED,
            module.at()));
  }

  /** Reads {@code name+0x1 (file.c:2, 0x3 [library+0x4])}, of which only the address is sure. */
  static List<Frame> frames(List<Cited<String>> lines) {
    List<Frame> frames = new ArrayList<>();
    for (Cited<String> line : lines) {
      Matcher frame = NATIVE_FRAME.matcher(line.value());
      if (frame.matches()) {
        String module = frame.group(5);
        frames.add(
            new Frame(
                kind(Objects.toString(module, "")),
                Scan.hex(frame.group(4), 0),
                module,
                module == null ? null : Scan.hex(frame.group(6), 0),
                frame.group(1),
                frame.group(2),
                frame.group(3) == null ? 0 : Integer.parseInt(frame.group(3)),
                Frame.Trust.REPORTED,
                line.at()));
      }
    }
    return frames;
  }

  private static Frame.Kind kind(String module) {
    return module.startsWith("libj9") || module.startsWith("j9")
        ? Frame.Kind.VM
        : Frame.Kind.NATIVE;
  }
}
