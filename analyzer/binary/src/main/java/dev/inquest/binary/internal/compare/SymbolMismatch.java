package dev.inquest.binary.internal.compare;

import dev.inquest.binary.internal.model.Binary;
import dev.inquest.binary.internal.model.Symbol;
import dev.inquest.binary.internal.symbol.Demangler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A disagreement that symbol tables show without any debug information.
 *
 * @param wanted the symbol in the first binary
 * @param offered its counterpart in the second
 */
public record SymbolMismatch(Kind kind, Symbol wanted, Symbol offered) {
  /** What disagrees. */
  public enum Kind {
    /** Both define a variable or a virtual table, with different sizes. */
    SIZE,
    /** A C++ function is imported with other parameters than any that it is exported with. */
    PARAMETERS
  }

  /** The variables and virtual tables that the loader would merge, although their sizes differ. */
  public static List<SymbolMismatch> sizes(Binary left, Binary right) {
    List<SymbolMismatch> mismatches = new ArrayList<>();
    for (Symbol ours : left.symbols().exported()) {
      Symbol theirs = right.symbols().exported(ours.name());
      if (theirs != null
          && isSizedData(ours)
          && isSizedData(theirs)
          && ours.size() != theirs.size()) {
        mismatches.add(new SymbolMismatch(Kind.SIZE, ours, theirs));
      }
    }
    mismatches.sort(Comparator.comparing(it -> it.wanted().name()));
    return mismatches;
  }

  /** The C++ functions that a caller imports and the callee has only under other parameters. */
  public static List<SymbolMismatch> parameters(
      Binary caller, Binary callee, Predicate<String> exportedByAny) {
    Map<String, Symbol> missing = new TreeMap<>();
    for (Symbol symbol : caller.symbols().all()) {
      if (!symbol.defined()
          && !symbol.weak()
          && symbol.name().startsWith("_Z")
          && !exportedByAny.test(symbol.name())) {
        missing.putIfAbsent(Demangler.name(symbol.name()), symbol);
      }
    }
    // Templates and the standard library have overloads in libraries that were not given.
    missing
        .keySet()
        .removeIf(
            name -> name.contains("<>") || name.startsWith("std::") || name.startsWith("operator"));
    Map<String, SymbolMismatch> mismatches = new TreeMap<>();
    for (Symbol offered : missing.isEmpty() ? List.<Symbol>of() : callee.symbols().exported()) {
      Symbol wanted = offered.weak() ? null : missing.get(Demangler.name(offered.name()));
      if (wanted != null && offered.function()) {
        mismatches.putIfAbsent(wanted.name(), new SymbolMismatch(Kind.PARAMETERS, wanted, offered));
      }
    }
    return List.copyOf(mismatches.values());
  }

  private static boolean isSizedData(Symbol symbol) {
    return !symbol.function() && symbol.size() > 0;
  }
}
