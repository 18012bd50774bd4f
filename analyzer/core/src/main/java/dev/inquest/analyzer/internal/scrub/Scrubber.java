package dev.inquest.analyzer.internal.scrub;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes personal details and secrets out of a report's lines, by the patterns in rules.txt. */
final class Scrubber {
  private static final List<Rule> RULES =
      DataFiles.lines(Scrubber.class, "rules.txt").stream().map(Rule::parse).toList();
  private static final Set<String> KEPT =
      Set.copyOf(DataFiles.lines(Scrubber.class, "kept-variables.txt"));
  private static final Pattern VARIABLE =
      Pattern.compile("((?:\\dCIENVVAR +)?([A-Za-z_][\\w.()]*)=).+");
  private static final Pattern COMMAND =
      Pattern.compile(
          "Command Line|jvm_args|java_command|Starting program|Command was|CMDLINE|USERARG|Cmdline| -D\\w| --\\w");

  /** Names that point to nobody, and are common words besides. */
  private static final Set<String> GENERIC =
      Set.of(
          "user",
          "host",
          "root",
          "localhost",
          "public",
          "shared",
          "default",
          "java",
          "main",
          "app");

  private static final int SHORTEST_NAME = 3;

  private final Map<String, String> names =
      new TreeMap<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  private enum Action {
    REPLACE,
    LEARN,
    SETTING
  }

  private record Rule(Action action, String label, Pattern pattern) {
    static Rule parse(String line) {
      String[] parts = line.split(" ", 3);
      return new Rule(
          Action.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], Pattern.compile(parts[2]));
    }
  }

  /** Replaces what its place gives away, and learns the names of users and hosts. */
  List<String> byPlace(List<String> lines) {
    List<String> scrubbed = new ArrayList<>();
    boolean environment = false;
    for (String line : lines) {
      environment = line.startsWith("Environment Variables") || environment && !line.isBlank();
      boolean variable = environment || line.startsWith("2CIENVVAR");
      boolean setting = variable || COMMAND.matcher(line).find();
      String text = line;
      for (Rule rule : RULES) {
        text = rule.action() != Action.SETTING || setting ? apply(rule, text) : text;
      }
      Matcher assignment = VARIABLE.matcher(text);
      scrubbed.add(
          variable
                  && assignment.matches()
                  && !KEPT.contains(assignment.group(2).toUpperCase(Locale.ROOT))
              ? assignment.group(1) + "REDACTED"
              : text);
    }
    return scrubbed;
  }

  /** Replaces the learnt names wherever else they stand, except in the lines to spare. */
  List<String> byName(List<String> lines, Set<Integer> spared) {
    List<String> scrubbed = new ArrayList<>(lines);
    names.forEach(
        (name, label) -> {
          Pattern word =
              Pattern.compile(
                  "(?<!\\p{Alnum})" + Pattern.quote(name) + "(?!\\p{Alnum})",
                  Pattern.CASE_INSENSITIVE);
          for (int i = 0; i < scrubbed.size(); i++) {
            if (!spared.contains(i + 1)) {
              scrubbed.set(i, word.matcher(scrubbed.get(i)).replaceAll(label));
            }
          }
        });
    return scrubbed;
  }

  private String apply(Rule rule, String line) {
    Matcher match = rule.pattern().matcher(line);
    StringBuilder out = new StringBuilder();
    int copied = 0;
    while (match.find()) {
      String found = match.group(1).strip();
      if (rule.action() == Action.LEARN
          && found.length() >= SHORTEST_NAME
          && !GENERIC.contains(found.toLowerCase(Locale.ROOT))
          && !found.equals("REDACTED")) {
        names.putIfAbsent(found, rule.label());
      }
      out.append(line, copied, match.start(1)).append(rule.label());
      copied = match.end(1);
    }
    return copied == 0 ? line : out.append(line, copied, line.length()).toString();
  }
}
