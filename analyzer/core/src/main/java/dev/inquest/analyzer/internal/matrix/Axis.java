package dev.inquest.analyzer.internal.matrix;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Words;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One thing that varies, such as a library folder, a jar or a JDK.
 *
 * @param values oldest first
 */
public record Axis(String name, List<String> values) {
  private static final Pattern FORM = Pattern.compile("([A-Za-z][\\w-]*)=(.+)", Pattern.DOTALL);

  /** Reads {@code NAME=VALUE,VALUE}. A value's own comma is written twice. */
  public static Axis parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new BadInput("--axis " + text + ": write NAME=VALUE,VALUE");
    }
    List<String> values =
        Stream.of(form.group(2).split("(?<!,),(?!,)", -1))
            .map(value -> value.replace(",,", ","))
            .toList();
    if (values.contains("") || Set.copyOf(values).size() < values.size()) {
      throw new BadInput("--axis " + text + ": a value is empty or given twice");
    }
    return new Axis(form.group(1), values);
  }

  String placeholder() {
    return "{" + name + "}";
  }

  /** A path goes by its last part, as long as that tells the values apart. */
  String label(int index) {
    List<String> names =
        values.stream().map(value -> Words.fileName(value.replaceFirst("[/\\\\]+$", ""))).toList();
    boolean distinct = !names.contains("") && Set.copyOf(names).size() == names.size();
    return (distinct ? names : values).get(index);
  }
}
