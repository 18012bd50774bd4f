package dev.inquest.analyzer.internal.read.hotspot;

import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import dev.inquest.analyzer.internal.read.scan.WindowsExceptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The lines that start with {@code #}: what went wrong, where, and in which VM. */
final class Header {
  private static final int MOST_LINES = 200;
  private static final long INTERNAL_ERROR = 0xe000_0000L;
  private static final long LAST_VM_ERROR = 0xe000_0004L;

  private final List<Cited<String>> lines = new ArrayList<>();
  private final Cited<String> error;
  private int errorIndex = -1;

  Header(Span report) {
    int end = Math.min(report.to(), report.from() + MOST_LINES);
    for (int i = report.from(); i < end && !report.line(i).startsWith("---------------"); i++) {
      String line = report.line(i);
      if (line.startsWith("#")) {
        if (errorIndex < 0 && namesError(line)) {
          errorIndex = lines.size();
        }
        lines.add(new Cited<>(line.substring(1).strip(), report.cite(i)));
      }
    }
    error = errorIndex < 0 ? new Cited<>("", report.cite(report.from())) : lines.get(errorIndex);
  }

  /** Whether a line is, whole, the one that names the error and the process. */
  static boolean isErrorLine(String line) {
    return line.contains(", pid=") && line.contains(", tid=") && namesError(line);
  }

  private static boolean namesError(String line) {
    return line.contains(") at pc=")
        || line.contains("Internal Error")
        || line.contains("Out of Memory Error")
        || line.startsWith("SIG", Scan.skipSpaces(line, 1))
        || line.startsWith("EXCEPTION_", Scan.skipSpaces(line, 1));
  }

  List<Cited<String>> lines() {
    return lines.stream().filter(line -> !line.value().isEmpty()).toList();
  }

  /** The line that names the error; its text is empty if it was lost. */
  Cited<String> error() {
    return error;
  }

  List<Cited<String>> fields(String label) {
    for (Cited<String> line : lines) {
      if (line.value().startsWith(label)) {
        return List.of(new Cited<>(line.value().substring(label.length()).strip(), line.at()));
      }
    }
    return List.of();
  }

  String text(String label) {
    List<Cited<String>> found = fields(label);
    return found.isEmpty() ? "" : found.get(0).value();
  }

  /** Values are read only up to the comma after them, so that a cut one is not misread. */
  @Nullable Long pid() {
    String pid = Scan.between(error.value(), "pid=", ",");
    return pid == null ? null : Scan.number(pid, 0);
  }

  @Nullable Cited<Long> pc() {
    String printed = Scan.between(error.value(), " at pc=", ",");
    Long pc = printed == null || isVmError() ? null : Scan.hex(printed, 0);
    return pc == null ? null : new Cited<>(pc, error.at());
  }

  /** The hex digits in a pointer, or 0 if the header shows none. */
  int pointerDigits() {
    String printed = Scan.between(error.value(), " at pc=0x", ",");
    return printed == null ? 0 : printed.length();
  }

  @Nullable Frame problematicFrame() {
    for (int i = 0; i + 1 < lines.size(); i++) {
      if (lines.get(i).value().startsWith("Problematic frame:")) {
        return FrameLines.parse(lines.get(i + 1).value(), lines.get(i + 1).at());
      }
    }
    return null;
  }

  /**
   * How the process died.
   *
   * @param site the frame that holds the faulting instruction
   * @param signalled the signal that the thread section names, for a log without its header
   */
  Death death(@Nullable Frame site, @Nullable String signalled) {
    String module = site == null ? null : site.module();
    String symbol = module == null ? null : Objects.requireNonNull(site).symbol();
    Cited<String> shortage = shortage();
    if (shortage != null) {
      return new Death(
          Death.Kind.OUT_OF_MEMORY, null, module, symbol, shortage.value(), shortage.at());
    }
    String signal = errorIndex < 0 ? signalled : signal();
    if (signal != null) {
      return new Death(Death.Kind.SIGNAL, signal, module, symbol, null, error.at());
    }
    if (isVmError() || error.value().startsWith("Internal Error")) {
      return new Death(Death.Kind.INTERNAL_ERROR, null, module, symbol, message(), error.at());
    }
    return new Death(Death.Kind.OTHER, null, module, symbol, null, error.at());
  }

  private @Nullable Cited<String> shortage() {
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).value();
      if (line.startsWith("There is insufficient memory")) {
        return lines.get(Math.min(i + 1, lines.size() - 1));
      }
      if (line.startsWith("java.lang.OutOfMemoryError: requested")) {
        return lines.get(i);
      }
    }
    return error.value().startsWith("Out of Memory Error") ? error : null;
  }

  private @Nullable Long code() {
    String code = Scan.between(error.value(), "(0x", ")");
    return code == null ? null : Scan.hex(code, 0);
  }

  /** Some builds print the VM's own error ids as if they were signals. */
  private boolean isVmError() {
    Long code = code();
    return code != null && code >= INTERNAL_ERROR && code <= LAST_VM_ERROR;
  }

  /** A Windows exception that HotSpot has no name for is headed "Internal Error". */
  private @Nullable String signal() {
    Long code = code();
    if (code == null || isVmError()) {
      return null;
    }
    String name = Scan.before(error.value(), " (");
    return name.equals("Internal Error") ? WindowsExceptions.name(code) : name;
  }

  /** The failed check's words, then its place in the VM's source. */
  private @Nullable String message() {
    StringJoiner message = new StringJoiner(" ");
    for (int i = errorIndex + 1; i < lines.size() && !lines.get(i).value().isEmpty(); i++) {
      message.add(lines.get(i).value());
    }
    String place = Scan.between(error.value(), "Internal Error (", "), pid");
    if (place != null) {
      message.add("(" + Words.fileName(place) + ")");
    }
    return message.length() == 0 ? null : message.toString();
  }
}
