package dev.inquest.analyzer.internal.bindings.prototype;

import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.Variable;
import dev.inquest.binary.internal.open.Binaries;
import dev.inquest.binary.internal.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What C headers declare, as the installed compiler understands them. It compiles a pointer to each
 * function of interest, and reads the types from that object's debug information. Nothing is run.
 */
public final class HeaderTypes {
  private static final List<Tool> COMPILERS =
      List.of(new Tool("cc", "gcc"), new Tool("gcc", "gcc"), new Tool("clang", "clang"));
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final int MOST_ATTEMPTS = 4;
  private static final String PROBE = "inquest_probe_";
  private static final Pattern FAILED_PROBE = Pattern.compile("(?m)^" + PROBE + "(\\w+):\\d+");
  private static final Pattern LINE_MARKER = Pattern.compile("# (\\d+) \"(.*)\".*");
  private static final Pattern CALLED_NAME = Pattern.compile("\\b([A-Za-z_]\\w*+)[\\s)]*+(\\(|$)");

  /** Headers that could not be compiled. The message is for the user. */
  public static final class Failure extends Exception {
    Failure(String message) {
      super(message);
    }
  }

  private final Binary object;
  private final Map<String, Citation> places;

  private HeaderTypes(Binary object, Map<String, Citation> places) {
    this.object = object;
    this.places = places;
  }

  /** Compiles the user's headers together, as C or else as C++, keeping every type in them. */
  public static HeaderTypes ofFiles(List<Path> headers, List<Path> folders, Set<String> functions)
      throws Failure {
    List<String> options = new ArrayList<>(List.of("-fno-eliminate-unused-debug-types"));
    folders.forEach(folder -> options.add("-I" + folder.toAbsolutePath()));
    Path jni = Path.of(System.getProperty("java.home"), "include");
    options.addAll(List.of("-I" + jni, "-I" + jni.resolve("linux")));
    for (Path header : headers) {
      if (!Files.isRegularFile(header)) {
        throw new Failure(header + ": no such file");
      }
      options.addAll(List.of("-include", header.toAbsolutePath().toString()));
    }
    try {
      return compile("c", options, "", functions);
    } catch (Failure asC) {
      try {
        return compile("c++", options, "", functions);
      } catch (Failure asCpp) {
        throw asC;
      }
    }
  }

  /** Compiles those of the named system headers that are installed. */
  static HeaderTypes ofSystem(List<String> names, Set<String> functions) throws Failure {
    StringBuilder source = new StringBuilder();
    for (String name : names) {
      source.append("#if __has_include(<%1$s>)\n#include <%1$s>\n#endif\n".formatted(name));
    }
    return compile("c", List.of(), source.toString(), functions);
  }

  /** The compiled object, whose debug information stands in for a stripped library's. */
  public Binary object() {
    return object;
  }

  /** A function that was asked for; null if the headers do not declare it. */
  public @Nullable Declaration declaration(String function) {
    DebugInfo types = object.debugInfo();
    Variable probe = types == null ? null : types.variable(PROBE + function);
    CType.FunctionType type = probe == null ? null : probe.type().pointedFunction();
    Citation place = places.get(function);
    return type == null || place == null
        ? null
        : new Declaration(function, type, "the header " + Words.fileName(place.source()), place);
  }

  private static HeaderTypes compile(
      String language, List<String> options, String source, Set<String> functions) throws Failure {
    List<String> common = new ArrayList<>(List.of("-x", language, "-w", "-D_GNU_SOURCE"));
    common.addAll(options);
    Tool.Output expanded = run(common, List.of("-E", "-"), source);
    if (expanded.status() != 0) {
      throw new Failure(firstError(expanded));
    }
    Map<String, Citation> places = placesOf(functions, expanded.out());
    Path output = null;
    try {
      output = Files.createTempFile("inquest-headers", ".o");
      compileProbes(common, source, places, output);
      return new HeaderTypes(
          Binaries.read(Files.readAllBytes(output), "the compiled headers", List.of()).get(0),
          places);
    } catch (IOException e) {
      throw new Failure("the compiler's output could not be kept: " + e.getMessage());
    } finally {
      if (output != null) {
        output.toFile().delete();
      }
    }
  }

  /** A name that only looks like a function fails its own probe, and is then left out. */
  private static void compileProbes(
      List<String> options, String headers, Map<String, Citation> places, Path output)
      throws Failure {
    for (int attempt = 1; ; attempt++) {
      StringBuilder source = new StringBuilder(headers).append("int " + PROBE + ";\n");
      for (String name : places.keySet()) {
        source.append("#line 1 \"%1$s%2$s\"\n__typeof__(%2$s) *%1$s%2$s;\n".formatted(PROBE, name));
      }
      Tool.Output result =
          run(options, List.of("-g", "-c", "-o", output.toString(), "-"), source.toString());
      if (result.status() == 0) {
        return;
      }
      List<String> failed =
          FAILED_PROBE.matcher(result.err()).results().map(m -> m.group(1)).toList();
      if (attempt == MOST_ATTEMPTS || !places.keySet().removeAll(failed)) {
        throw new Failure(firstError(result));
      }
    }
  }

  /** Only names that the headers spell reach the compiler, so no other text becomes C source. */
  private static Map<String, Citation> placesOf(Set<String> functions, String preprocessed) {
    Map<String, Citation> places = new TreeMap<>();
    String file = "";
    int number = 0;
    for (String line : preprocessed.lines().toList()) {
      Matcher marker = LINE_MARKER.matcher(line);
      if (marker.matches()) {
        file = marker.group(2);
        number = Integer.parseInt(marker.group(1));
        continue;
      }
      for (Matcher name = CALLED_NAME.matcher(line); name.find(); ) {
        if (functions.contains(name.group(1))) {
          places.putIfAbsent(name.group(1), new Citation(file, number));
        }
      }
      number++;
    }
    return places;
  }

  private static Tool.Output run(List<String> options, List<String> action, String source)
      throws Failure {
    Tool compiler =
        COMPILERS.stream().filter(Tool::isInstalled).findFirst().orElse(COMPILERS.get(0));
    try {
      return compiler.run(Stream.concat(options.stream(), action.stream()).toList(), source, LIMIT);
    } catch (Tool.Unavailable e) {
      throw new Failure(String.valueOf(e.getMessage()));
    }
  }

  private static String firstError(Tool.Output output) {
    return output
        .err()
        .lines()
        .filter(line -> line.contains("error"))
        .findFirst()
        .orElse("the compiler ended with status " + output.status());
  }
}
