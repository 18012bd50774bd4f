package dev.inquest.analyzer.internal.evidence;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a C or C++ runtime, or HotSpot's JNI checks, said before aborting the process.
 *
 * @param subject the exception's type, the failed condition or the check's complaint
 * @param detail an exception's {@code what()}
 * @param file where the message says that it came from
 */
public record FatalMessage(
    Sign sign,
    String text,
    @Nullable String subject,
    @Nullable String detail,
    @Nullable String function,
    @Nullable String file,
    int line,
    Citation at) {

  /** What a message means. */
  public enum Sign {
    EXCEPTION,
    TERMINATE,
    PURE_VIRTUAL,
    ASSERTION,
    DOUBLE_FREE,
    CORRUPT_HEAP,
    OVERRUN,
    JNI_CHECK
  }

  /** Other output may follow a message: a Java stack, another thread's lines, a shell's notice. */
  public static final int LAST_LINES = 60;

  private static final int LONGEST_LINE = 2000;

  /** Loaded only for a process that aborted. */
  private record Rule(Sign sign, Pattern pattern) {
    static final Pattern WHAT = Pattern.compile("\\s*what\\(\\):\\s*(.*)");
    static final List<Rule> ALL =
        DataFiles.lines(FatalMessage.class, "fatal-messages.txt").stream()
            .map(line -> line.split("\\s+", 2))
            .map(
                parts ->
                    new Rule(
                        Sign.valueOf(parts[0].toUpperCase(Locale.ROOT).replace('-', '_')),
                        Pattern.compile(parts[1])))
            .toList();
  }

  /** The message among the last of some lines: the last that the earliest possible rule fits. */
  public static @Nullable FatalMessage in(List<Cited<String>> all) {
    List<Cited<String>> lines = last(all);
    for (Rule rule : Rule.ALL) {
      for (int i = lines.size() - 1; i >= 0; i--) {
        String text = lines.get(i).value();
        Matcher match =
            rule.pattern.matcher(text.substring(0, Math.min(text.length(), LONGEST_LINE)).strip());
        if (match.find()) {
          return of(rule, match, lines.subList(i, lines.size()));
        }
      }
    }
    return null;
  }

  /**
   * Indented lines are not counted: a stack, or HotSpot's list of signal handlers, may be any
   * length.
   */
  private static List<Cited<String>> last(List<Cited<String>> lines) {
    int from = lines.size();
    for (int counted = 0; from > 0 && counted < LAST_LINES; from--) {
      String text = lines.get(from - 1).value();
      counted += !text.isEmpty() && Character.isWhitespace(text.charAt(0)) ? 0 : 1;
    }
    return lines.subList(from, lines.size());
  }

  private static FatalMessage of(Rule rule, Matcher match, List<Cited<String>> from) {
    String detail = group(match, "detail");
    if (detail == null && rule.sign == Sign.EXCEPTION && from.size() > 1) {
      Matcher what = Rule.WHAT.matcher(from.get(1).value());
      detail = what.matches() ? what.group(1).strip() : null;
    }
    String line = group(match, "line");
    return new FatalMessage(
        rule.sign,
        match.group(),
        group(match, "subject"),
        detail,
        group(match, "function"),
        group(match, "file"),
        line == null ? 0 : Integer.parseInt(line),
        from.get(0).at());
  }

  private static @Nullable String group(Matcher match, String name) {
    return match.pattern().pattern().contains("(?<" + name + ">") ? match.group(name) : null;
  }

  /** The message on one line. */
  public String describe() {
    return detail == null || text.contains(detail) ? text : text + ": " + detail;
  }
}
