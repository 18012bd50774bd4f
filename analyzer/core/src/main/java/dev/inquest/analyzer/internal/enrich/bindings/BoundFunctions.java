package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.compare.BindingComparer;
import dev.inquest.analyzer.internal.bindings.compare.Comparison;
import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.bindings.model.JniTypes;
import dev.inquest.analyzer.internal.bindings.prototype.LibraryNames;
import dev.inquest.analyzer.internal.bindings.prototype.Prototypes;
import dev.inquest.analyzer.internal.enrich.binaries.BinaryEvidence;
import dev.inquest.analyzer.internal.enrich.binaries.ProcessLibrary;
import dev.inquest.analyzer.internal.enrich.call.ApplicationFrames;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.LoadedModule;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.Binary;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.Bindings;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Library;
import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final BinaryEvidence binaries;
  private final Target target;
  private final List<Binding> bindings;
  private final RecordedTypes types;

  BoundFunctions(RecordedRun run, @Nullable CrashLog log, BinaryEvidence binaries, Target target) {
    this.recording = run.recording();
    this.log = log;
    this.binaries = binaries;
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

  private @Nullable Comparison compare(
      BindingComparer comparer, JavaBinding binding, @Nullable Declaration declaration) {
    return binaries
        .guarded(
            () -> Optional.ofNullable(declaration).map(c -> comparer.compare(binding, c)),
            Optional.<Comparison>empty())
        .orElse(null);
  }

  private List<Linked> described() {
    List<Linked> linked = new ArrayList<>();
    for (Binding binding : bindings) {
      NativeMethod method = recording.method(binding.method());
      if (method != null) {

        linked.add(
            new Linked(
                method,
                types.of(binding, method),
                binding.style().callsJava() ? "" : libraryOf(binding)));
      }
    }
    return linked;
  }

  private List<Linked> calledThroughJni() {
    Set<NativeMethod> called = Collections.newSetFromMap(new IdentityHashMap<>());
    recording.calls().forEach(call -> called.add(call.method()));
    return recording.methods().stream()
        .filter(method -> method.boundary() == Boundary.JNI && called.contains(method))
        .filter(method -> JniTypes.isDescriptor(method.descriptor()))
        .map(this::linkJni)
        .toList();
  }

  /** The path of the library that holds the function; failing that, the name that Java gave. */
  private String libraryOf(Binding binding) {
    long address = binding.address();
    String stem = LibraryNames.stem(binding.library());
    Stream<String> recorded =
        recording.libraries().stream()
            .filter(each -> each.start() <= address && address < each.end())
            .map(Library::path);
    Stream<String> logged =
        log == null
            ? Stream.empty()
            : log.modules().stream().filter(each -> each.contains(address)).map(LoadedModule::path);
    return Stream.concat(logged, recorded)
        .findFirst()
        .or(
            () ->
                binaries.modulePaths().stream()
                    .filter(path -> LibraryNames.stem(path).equals(stem))
                    .findFirst())
        .orElse(binding.library());
  }

  private Linked linkJni(NativeMethod method) {
    String shortName = JniTypes.shortName(method.declaringClass(), method.name());
    String longName =
        JniTypes.longName(method.declaringClass(), method.name(), method.descriptor());
    for (String symbol : List.of(shortName, longName)) {
      for (ProcessLibrary library : binaries.applicationLibraries()) {
        if (binaries.guarded(() -> library.binary().symbols().exported(symbol) != null, false)) {
          return new Linked(method, types.ofJni(method, symbol), library.path());
        }
      }
    }
    return new Linked(method, types.ofJni(method, shortName), "");
  }

  private Optional<Binary> binary(String path) {
    return Optional.ofNullable(binaries.library(path)).map(ProcessLibrary::binary);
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
        (path, symbols) -> found.put(path, prototypes.find(path, () -> binary(path), symbols)));
    return found;
  }
}
