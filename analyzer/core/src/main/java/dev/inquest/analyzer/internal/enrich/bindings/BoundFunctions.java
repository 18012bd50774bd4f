package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.compare.BindingComparer;
import dev.inquest.analyzer.internal.bindings.compare.Comparison;
import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.bindings.model.JniTypes;
import dev.inquest.analyzer.internal.bindings.prototype.LibraryNames;
import dev.inquest.analyzer.internal.bindings.prototype.Prototypes;
import dev.inquest.analyzer.internal.enrich.call.ApplicationFrames;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.BinaryException;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.Bindings;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.NativeMethod;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the C function behind each binding of a recording, and compares the two. */
final class BoundFunctions {
  /** A binding, and the library that it leads to; empty if that is unknown. */
  private record Linked(NativeMethod method, JavaBinding binding, String library) {}

  private final Recording recording;
  private final @Nullable CrashLog log;
  private final ProcessLibraries libraries;
  private final Target target;
  private final List<Binding> bindings;
  private final RecordedTypes types;

  BoundFunctions(
      RecordedRun run, @Nullable CrashLog log, ProcessLibraries libraries, Target target) {
    this.recording = run.recording();
    this.log = log;
    this.libraries = libraries;
    this.target = target;
    this.bindings = Bindings.read(recording).all();
    this.types = new RecordedTypes(run, bindings, ApplicationFrames.of(log, recording), target);
  }

  List<BoundFunction> compare() {
    List<Linked> linked = Stream.concat(described().stream(), calledThroughJni().stream()).toList();
    BindingComparer comparer =
        new BindingComparer(target, linked.stream().map(Linked::binding).toList());
    Map<String, Map<String, Declaration>> declarations = declarations(linked);
    List<BoundFunction> functions = new ArrayList<>();
    for (Linked each : linked) {
      Declaration declaration =
          declarations.getOrDefault(each.library(), Map.of()).get(each.binding().symbol());
      functions.add(
          new BoundFunction(
              each.method(), each.binding(), compare(comparer, each.binding(), declaration)));
    }
    return List.copyOf(functions);
  }

  private static @Nullable Comparison compare(
      BindingComparer comparer, JavaBinding binding, @Nullable Declaration declaration) {
    try {
      return declaration == null ? null : comparer.compare(binding, declaration);
    } catch (BinaryException e) {
      // Members are read on demand, so damage can show only now.
      return null;
    }
  }

  private List<Linked> described() {
    List<Linked> linked = new ArrayList<>();
    for (Binding binding : bindings) {
      NativeMethod method = recording.method(binding.method());
      if (method != null && !binding.style().callsJava()) {
        String library = libraries.pathOf(binding.address(), binding.library());
        linked.add(new Linked(method, types.of(binding, method), library));
      }
    }
    return linked;
  }

  private List<Linked> calledThroughJni() {
    Set<NativeMethod> called = Collections.newSetFromMap(new IdentityHashMap<>());
    recording.calls().forEach(call -> called.add(call.method()));
    List<String> candidates = libraries.paths().stream().filter(this::mayImplementJni).toList();
    return recording.methods().stream()
        .filter(method -> method.boundary() == Boundary.JNI && called.contains(method))
        .filter(method -> JniTypes.isDescriptor(method.descriptor()))
        .map(method -> linkJni(method, candidates))
        .toList();
  }

  /** A library that was unpacked and deleted is fetched from its jar only if it crashed. */
  private boolean mayImplementJni(String path) {
    Death death = log == null ? null : log.death();
    String home = recording.process().javaHome();
    boolean crashed = death != null && Words.fileName(path).equals(death.module());
    return (home.isEmpty() || !path.startsWith(home))
        && (path.contains("jni") || !LibraryNames.isInstalled(path))
        && (crashed || new File(path).isFile());
  }

  private Linked linkJni(NativeMethod method, List<String> candidates) {
    String shortName = JniTypes.shortName(method.declaringClass(), method.name());
    String longName =
        JniTypes.longName(method.declaringClass(), method.name(), method.descriptor());
    for (String symbol : List.of(shortName, longName)) {
      for (String path : candidates) {
        if (exports(path, symbol)) {
          return new Linked(method, types.ofJni(method, symbol), path);
        }
      }
    }
    return new Linked(method, types.ofJni(method, shortName), "");
  }

  private boolean exports(String path, String symbol) {
    try {
      return libraries.binary(path).map(binary -> binary.symbols().exported(symbol)).isPresent();
    } catch (BinaryException e) {
      return false;
    }
  }

  private Map<String, Map<String, Declaration>> declarations(List<Linked> linked) {
    Map<String, Set<String>> wanted = new TreeMap<>();
    for (Linked each : linked) {
      if (!each.library().isEmpty()) {
        wanted.computeIfAbsent(each.library(), key -> new TreeSet<>()).add(each.binding().symbol());
      }
    }
    Prototypes prototypes = new Prototypes(target);
    Map<String, Map<String, Declaration>> found = new HashMap<>();
    wanted.forEach(
        (path, symbols) ->
            found.put(path, prototypes.find(path, () -> libraries.binary(path), symbols)));
    return found;
  }
}
