package dev.inquest.analyzer.internal.bindings.prototype;

import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.binary.internal.model.DebugInfo;
import dev.inquest.binary.internal.model.Prototype;
import dev.inquest.binary.internal.model.SourcePlace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a library's functions take and return.
 *
 * <p>For a standard library the built-in table comes first, because it gives the same report on
 * every machine, then the system's headers, which are what callers are meant to follow. For any
 * other library its own debug information comes first.
 */
public final class Prototypes {
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w-]+");

  /** System headers declare neither JNI functions nor those known only by their address. */
  private static final Pattern PLAIN_FUNCTION = Pattern.compile("(?!Java_)[A-Za-z_]\\w*");

  private final boolean linux;
  private final Set<String> obstacles = new LinkedHashSet<>();

  /**
   * @param platform where the libraries run; only on Linux is the C library the one described
   */
  public Prototypes(Target platform) {
    linux = platform == Target.LINUX_X64 || platform == Target.LINUX_ARM64;
  }

  /**
   * The declarations that could be found.
   *
   * @param library its path, or the name that it was loaded by
   * @param binary its file, which is opened only if needed
   */
  public Map<String, Declaration> find(
      String library, Supplier<Optional<Binary>> binary, Set<String> symbols) {
    Search search = new Search(symbols);
    boolean installed = LibraryNames.isInstalled(library);
    StandardLibrary standard = StandardLibrary.named(library);
    // An application may well call a library of its own libutil.so, but never libutil.so.1.
    boolean systemC = linux && (installed || !library.endsWith(".so"));
    if (standard != null && (systemC || !standard.linuxOnly())) {
      if (!installed) {
        search.inDebugInformation(binary);
      }
      search.in(standard.declarations()::declaration);
      search.inSystemHeaders(standard.headers());
    }
    search.inDebugInformation(binary);
    String stem = LibraryNames.stem(library);
    if (standard == null && installed && linux && HEADER_NAME.matcher(stem).matches()) {
      search.inSystemHeaders(
          List.of(
              "stddef.h", "stdio.h", stem + ".h", "lib" + stem + ".h", stem + "/" + stem + ".h"));
    }
    return search.found;
  }

  /** What kept a source from being read, such as a missing compiler. */
  public List<String> obstacles() {
    return List.copyOf(obstacles);
  }

  /** A function as a binary's debug information declares it, or null. */
  public static @Nullable Declaration inDebugInformation(Binary binary, String symbol) {
    DebugInfo types = binary.debugInfo();
    Prototype prototype = types == null || !types.describesTypes() ? null : types.prototype(symbol);
    return prototype == null ? null : declaration(binary, symbol, prototype);
  }

  /** Null for a function written in assembly, whose debug information shows no parameters. */
  public static @Nullable Declaration declaration(Binary binary, String name, Prototype prototype) {
    SourcePlace place = prototype.declared();
    if (place == null || place.file().toLowerCase(Locale.ROOT).endsWith(".s")) {
      return null;
    }
    return new Declaration(
        name,
        prototype.type(),
        "the debug information of " + Words.fileName(binary.source()),
        new Citation(place.fileName(), place.line()));
  }

  /** Asks one source after another for what the earlier ones did not know. */
  private final class Search {
    private final Set<String> missing;
    private final Map<String, Declaration> found = new TreeMap<>();

    Search(Set<String> symbols) {
      missing = new TreeSet<>(symbols);
    }

    void in(Function<String, @Nullable Declaration> source) {
      for (String symbol : missing) {
        Declaration declaration = source.apply(symbol);
        if (declaration != null) {
          found.put(symbol, declaration);
        }
      }
      missing.removeAll(found.keySet());
    }

    void inDebugInformation(Supplier<Optional<Binary>> binary) {
      try {
        if (!missing.isEmpty()) {
          binary.get().ifPresent(file -> in(name -> Prototypes.inDebugInformation(file, name)));
        }
      } catch (BinaryException e) {
        obstacles.add(String.valueOf(e.getMessage()));
      }
    }

    void inSystemHeaders(List<String> headers) {
      try {
        if (missing.stream().anyMatch(PLAIN_FUNCTION.asMatchPredicate())) {
          in(HeaderTypes.ofSystem(headers, missing)::declaration);
        }
      } catch (HeaderTypes.Failure | BinaryException e) {
        obstacles.add(String.valueOf(e.getMessage()));
      }
    }
  }
}
