package dev.inquest.analyzer.internal.read.gdb;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.read.scan.Scan;
import dev.inquest.analyzer.internal.read.scan.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one backtrace as gdb prints it. */
final class GdbFrames {
  private static final Pattern START =
      Pattern.compile("#(\\d{1,9}) +(?:(0x\\p{XDigit}{1,16}) in )?(.*)");
  private static final Pattern SOURCE = Pattern.compile(" at (\\S+):(\\d{1,9})$");
  private static final String HANDLER = "<signal handler called>";

  private GdbFrames() {}

  static boolean isTop(String line) {
    return line.startsWith("#0  ") && (line.contains(" (") || line.contains(HANDLER));
  }

  /** The frames from the first #0, for as long as their numbers rise. */
  static List<Frame> read(Span span) {
    List<Frame> frames = new ArrayList<>();
    long last = -1;
    Span lines = span.startingAt(span.find(GdbFrames::isTop));
    for (int i = lines.from(); i < lines.to(); i++) {
      Matcher start = START.matcher(lines.line(i).stripTrailing());
      if (!start.matches()) {
        continue;
      }
      long number = Long.parseLong(start.group(1));
      if (number == 0 && last == 0) {
        // Loading a core prints frame 0 alone, before anyone asks for the backtrace.
        frames.clear();
      } else if (number <= last) {
        break;
      }
      last = number;
      if (start.group(3).startsWith(HANDLER)) {
        // The frames so far are a crash handler's. The next is where the fault was.
        frames.clear();
      } else {
        frames.add(frame(start.group(2), joined(start.group(3), lines.after(i)), lines.cite(i)));
      }
    }
    return frames;
  }

  /**
   * A long frame wraps onto indented lines; so do the locals of {@code bt full}, with an equals
   * sign.
   */
  private static String joined(String first, Span rest) {
    StringBuilder text = new StringBuilder(first);
    for (Cited<String> line :
        rest.until(next -> !next.startsWith("  ") || next.contains(" = ")).all()) {
      text.append(' ').append(line.value());
    }
    return text.toString();
  }

  private static Frame frame(@Nullable String address, String text, Citation at) {
    int arguments = argumentsAt(text);
    String name = arguments < 0 ? "??" : text.substring(0, arguments).replaceFirst("^\\*", "");
    int from = text.lastIndexOf(" from ");
    boolean hasLibrary =
        from > text.lastIndexOf(')') || (from > 0 && text.startsWith("/", from + 6));
    String module =
        hasLibrary && from >= 0 ? Words.fileName(text.substring(from + 6).strip()) : null;
    Matcher source = SOURCE.matcher(text);
    boolean sourced = source.find();
    return new Frame(
        Frame.Kind.in(module),
        address == null ? null : Scan.hex(address, 0),
        module,
        null,
        name.equals("??") ? null : name,
        sourced ? source.group(1) : null,
        sourced ? Integer.parseInt(source.group(2)) : 0,
        Frame.Trust.REPORTED,
        at);
  }

  /** The arguments' bracket follows a space, and lies outside the brackets of a C++ name. */
  private static int argumentsAt(String text) {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      if (depth <= 0 && text.startsWith(" (", i)) {
        return i;
      }
      char c = text.charAt(i);
      depth += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
    }
    return text.indexOf(" (");
  }
}
