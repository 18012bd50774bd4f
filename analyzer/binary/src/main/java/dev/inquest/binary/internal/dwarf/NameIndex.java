package dev.inquest.binary.internal.dwarf;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries at file, namespace and class scope, by name. Building it reads every unit. */
final class NameIndex {
  /** Every source file repeats the types that it uses, so only distinct shapes are kept. */
  private final Map<String, Map<Long, Die.Key>> aggregates = new HashMap<>();

  private final Map<String, Die.Key> typedefs = new HashMap<>();
  private final Map<String, Die.Key> variables = new HashMap<>();
  private final Map<String, Die.Key> definedFunctions = new HashMap<>();
  private final Map<String, Die.Key> declaredFunctions = new HashMap<>();
  private final Set<Unit> visited = new HashSet<>();

  NameIndex(DwarfFile file) {
    Deque<Unit> pending = new ArrayDeque<>(file.units());
    while (!pending.isEmpty()) {
      Unit unit = pending.remove();
      if (visited.add(unit) && unit.describesTypes()) {
        visit(unit.root(), "", pending);
      }
    }
  }

  Set<String> aggregateNames() {
    return Collections.unmodifiableSet(aggregates.keySet());
  }

  List<Die> aggregates(String name) {
    return aggregates.getOrDefault(name, Map.of()).values().stream().map(Die.Key::read).toList();
  }

  Map<String, Die.Key> typedefs() {
    return typedefs;
  }

  Map<String, Die.Key> variables() {
    return variables;
  }

  Map<String, Die.Key> definedFunctions() {
    return definedFunctions;
  }

  Map<String, Die.Key> declaredFunctions() {
    return declaredFunctions;
  }

  private void visit(Die scope, String prefix, Deque<Unit> pending) {
    visit(scope.children(), prefix, false, pending);
  }

  private void visit(List<Die> entries, String prefix, boolean inClass, Deque<Unit> pending) {
    for (Die entry : entries) {
      switch (entry.tag()) {
        case Tag.NAMESPACE -> visit(entry, prefix + entry.scopeName() + "::", pending);
        case Tag.STRUCT, Tag.CLASS, Tag.UNION -> visitAggregate(entry, prefix, pending);
        case Tag.TYPEDEF -> addTypedef(entry, prefix, inClass);
        case Tag.VARIABLE -> addVariable(entry, prefix);
        case Tag.SUBPROGRAM -> addFunction(entry, inClass);
        case Tag.IMPORTED_UNIT -> {
          Die imported = entry.reference(At.IMPORT);
          if (imported != null) {
            pending.add(imported.unit());
          }
        }
        default -> {}
      }
    }
  }

  private void visitAggregate(Die entry, String prefix, Deque<Unit> pending) {
    String name = entry.has(At.SIGNATURE) ? prefix + entry.scopeName() : nameIn(prefix, entry);
    if (name != null) {
      List<Die> members = entry.children();
      addAggregate(name, entry, members);
      visit(members, name + "::", true, pending);
    }
  }

  private void addAggregate(String name, Die entry, List<Die> members) {
    if (entry.flag(At.DECLARATION) || !entry.has(At.BYTE_SIZE)) {
      return;
    }
    long shape = entry.raw(At.BYTE_SIZE);
    for (Die member : members) {
      if (LayoutReader.takesSpace(member)) {
        shape = shape * 31 + Objects.hashCode(member.name());
        shape = shape * 31 + LayoutReader.byteOffset(member);
        shape = shape * 31 + member.raw(At.BIT_SIZE);
      }
    }
    aggregates.computeIfAbsent(name, any -> new LinkedHashMap<>(2)).putIfAbsent(shape, entry.key());
  }

  /** Templates hold a great many typedefs that nothing looks up, so those in classes are left. */
  private void addTypedef(Die entry, String prefix, boolean inClass) {
    String name = inClass ? null : nameIn(prefix, entry);
    if (name == null) {
      return;
    }
    typedefs.putIfAbsent(name, entry.key());
    Die target = TypeReader.unnamedAggregate(entry);
    if (target != null) {
      addAggregate(name, target, target.children());
    }
  }

  private void addVariable(Die entry, String prefix) {
    String name = nameIn(prefix, entry);
    if (name != null && entry.has(At.LOCATION)) {
      variables.put(name, entry.key());
    } else if (name != null) {
      variables.putIfAbsent(name, entry.key());
    }
  }

  /** Methods count only where they are defined, since every unit repeats their declarations. */
  private void addFunction(Die entry, boolean inClass) {
    boolean hasCode = entry.has(At.LOW_PC) || entry.has(At.RANGES);
    if ((inClass && !hasCode) || !entry.holderOf(At.EXTERNAL).flag(At.EXTERNAL)) {
      return;
    }
    String symbol = entry.linkageName();
    if (symbol != null && hasCode) {
      definedFunctions.putIfAbsent(symbol, entry.key());
    } else if (symbol != null && statesItsType(entry)) {
      declaredFunctions.putIfAbsent(symbol, entry.key());
    }
  }

  /** GCC declares some called functions, its built-ins among them, by name alone. */
  private static boolean statesItsType(Die declaration) {
    return declaration.flag(At.PROTOTYPED)
        || declaration.children().stream().anyMatch(child -> child.tag() == Tag.PARAMETER)
        || (declaration.has(At.TYPE) && declaration.children().isEmpty());
  }

  private static @Nullable String nameIn(String prefix, Die entry) {
    if (entry.has(At.SPECIFICATION)) {
      return entry.qualifiedName();
    }
    String name = entry.string(At.NAME);
    return name == null ? null : prefix.concat(name);
  }
}
