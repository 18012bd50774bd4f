package dev.inquest.analyzer.internal.input;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Takes off whatever was wrapped around each line of a report. There is no list of collectors: what
 * stands around a report's opening line is taken to stand around its other lines too.
 */
public final class Unwrapper {
  private static final int CONFIRMING_LINES = 4;

  private final ToIntFunction<String> opening;

  /** The function gives the column at which a line opens a report, or -1. */
  public Unwrapper(ToIntFunction<String> opening) {
    this.opening = opening;
  }

  public List<String> unwrap(List<String> lines) {
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      int column = opening.applyAsInt(line);
      if (column == 0) {
        return lines;
      }
      String member = line.startsWith("{") ? openingMember(line) : null;
      if (member != null) {
        return withoutPrefixes(valuesOf(member, lines));
      }
      if (column > 0) {
        return withoutPrefixes(lines);
      }
    }
    return lines;
  }

  private List<String> withoutPrefixes(List<String> lines) {
    List<String> bare = new ArrayList<>(lines);
    LinePrefix prefix = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      int column = opening.applyAsInt(line);
      if (column == 0) {
        prefix = null;
      } else if (column > 0 && (prefix == null || prefix.lengthIn(line) < 0)) {
        LinePrefix seen = new LinePrefix(line.substring(0, column));
        if (continues(seen, lines, i)) {
          // A report's first lines may come before the one that it is known by.
          for (int before = i - 1;
              before >= 0
                  && bare.get(before).equals(lines.get(before))
                  && seen.lengthIn(lines.get(before)) > 0;
              before--) {
            bare.set(before, strip(seen, lines.get(before)));
          }
          prefix = seen;
        }
      }
      if (prefix != null) {
        bare.set(i, strip(prefix, line));
      }
    }
    return bare;
  }

  /** A report's opening words may also be quoted in a sentence, which is no prefix. */
  private static boolean continues(LinePrefix prefix, List<String> lines, int from) {
    List<String> next =
        lines.subList(from + 1, Math.min(lines.size(), from + 1 + CONFIRMING_LINES));
    return next.stream().filter(line -> prefix.lengthIn(line) >= 0).count() * 2 >= next.size();
  }

  private static String strip(LinePrefix prefix, String line) {
    return line.substring(Math.max(0, prefix.lengthIn(line)));
  }

  private @Nullable String openingMember(String line) {
    return JsonLine.strings(line).entrySet().stream()
        .filter(member -> member.getValue().lines().anyMatch(text -> opening.applyAsInt(text) >= 0))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  private static List<String> valuesOf(String member, List<String> lines) {
    List<String> values = new ArrayList<>();
    for (String line : lines) {
      String value =
          line.startsWith("{") ? JsonLine.strings(line).getOrDefault(member, line) : line;
      values.addAll(value.isEmpty() ? List.of("") : value.lines().toList());
    }
    return values;
  }

  /** Apart, so that JSON is loaded only for a file that has some. */
  private static final class JsonLine {
    private static final JsonFactory JSON = new JsonFactory();

    /** The text members by name; of a line that is cut or no JSON, those before the damage. */
    static Map<String, String> strings(String line) {
      Map<String, String> members = new LinkedHashMap<>();
      try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line)) {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          if (token == JsonToken.VALUE_STRING && parser.currentName() != null) {
            members.putIfAbsent(parser.currentName(), parser.getString());
          }
        }
        return members;
      } catch (JacksonException damaged) {
        return members;
      }
    }
  }
}
