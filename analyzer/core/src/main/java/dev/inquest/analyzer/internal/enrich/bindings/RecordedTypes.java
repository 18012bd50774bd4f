package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.bindings.model.JavaTypes;
import dev.inquest.analyzer.internal.bindings.model.JniTypes;
import dev.inquest.analyzer.internal.enrich.call.ApplicationFrames;
import dev.inquest.analyzer.internal.enrich.call.Stacks;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.RecordedRun;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.binary.internal.convention.Scalars;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import dev.inquest.binary.internal.model.SourcePlace;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.bindings.StructLayout;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.model.StackFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the bindings that the agent recorded into C types. */
final class RecordedTypes {
  private final RecordedRun run;
  private final List<Binding> all;
  private final ApplicationFrames application;
  private final Target target;
  private final Map<String, String> sourceFiles = new HashMap<>();

  RecordedTypes(RecordedRun run, List<Binding> all, ApplicationFrames application, Target target) {
    this.run = run;
    this.all = all;
    this.application = application;
    this.target = target;
    for (Call call : all.isEmpty() ? List.<Call>of() : run.recording().calls()) {
      for (StackFrame frame : call.stack()) {
        if (frame.file() != null) {
          sourceFiles.putIfAbsent(outermost(frame.className()), frame.file());
        }
      }
    }
  }

  JavaBinding of(Binding binding, NativeMethod method) {
    List<CType> arguments =
        binding.parameters().stream().map(type -> convert(type, binding)).toList();
    int fixed =
        binding.variadic() ? Math.min(binding.firstVariadic(), arguments.size()) : arguments.size();
    return new JavaBinding(
        isFfm(binding) ? JavaBinding.Style.FFM : JavaBinding.Style.JNA,
        nameOf(binding),
        JavaTypes.function(
            convert(binding.result(), binding), arguments.subList(0, fixed), binding.variadic()),
        arguments.subList(fixed, arguments.size()),
        declaration(binding, method),
        run.at());
  }

  JavaBinding ofJni(NativeMethod method, String symbol) {
    return new JavaBinding(
        JavaBinding.Style.JNI,
        symbol,
        JniTypes.function(method.descriptor()),
        null,
        placeOf(method),
        run.at());
  }

  private static boolean isFfm(Binding binding) {
    return binding.style() == Binding.Style.FFM_DOWNCALL
        || binding.style() == Binding.Style.FFM_UPCALL;
  }

  private static String nameOf(Binding binding) {
    if (!binding.symbol().isEmpty()) {
      return binding.symbol();
    }
    return binding.style().callsJava() ? "a callback" : Words.hex(binding.address());
  }

  private Culprit placeOf(NativeMethod method) {
    String file = method.attributes().get(NativeMethod.SOURCE_FILE);
    return new Culprit(
        method.qualifiedName(), file != null ? file : sourceFileOf(method.declaringClass()), 0);
  }

  /** An interface or struct is on no stack, but a class that shares its file may be. */
  private @Nullable String sourceFileOf(String className) {
    return sourceFiles.get(outermost(className));
  }

  private static String outermost(String className) {
    int nested = className.indexOf('$');
    return nested < 0 ? className : className.substring(0, nested);
  }

  /** A descriptor has no name, so the code that made it stands for it. */
  private Culprit declaration(Binding binding, NativeMethod method) {
    List<Frame> frames = framesOf(binding.stack());
    if (!binding.declaringClass().isEmpty() || frames.isEmpty()) {
      return placeOf(method);
    }
    Culprit place =
        ApplicationFrames.culprit(
            frames.get(frames.size() > 1 && isHelper(frames.get(0), binding) ? 1 : 0));
    return new Culprit(
        place.name() + ", describing " + nameOf(binding), place.file(), place.line());
  }

  /** A line that describes functions of several types is a helper, and was handed their layouts. */
  private boolean isHelper(Frame frame, Binding binding) {
    return all.stream()
        .filter(other -> !other.symbol().equals(binding.symbol()))
        .filter(
            other ->
                !other.parameters().equals(binding.parameters())
                    || !other.result().equals(binding.result()))
        .map(other -> framesOf(other.stack()))
        .anyMatch(frames -> !frames.isEmpty() && frames.get(0).equals(frame));
  }

  private List<Frame> framesOf(int stack) {
    return application.in(Stacks.frames(run.recording().stack(stack), run.at()));
  }

  private CType convert(NativeType type, Binding owner) {
    StructLayout struct = type.struct();
    String name = type.javaName().isEmpty() ? "a struct layout" : type.javaName();
    return switch (type.kind()) {
      case VOID -> CType.VOID;
      case INTEGER ->
          new CType.Scalar(
              JavaTypes.simpleName(name),
              type.size(),
              name.equals("boolean") ? CType.Encoding.BOOLEAN : CType.Encoding.SIGNED);
      case FLOAT -> new CType.Scalar(JavaTypes.simpleName(name), type.size(), CType.Encoding.FLOAT);
      case POINTER ->
          JavaTypes.spelled(
              name,
              Scalars.pointerTo(struct == null ? pointee(name, owner) : struct(struct, owner)));
      case STRUCT ->
          JavaTypes.spelled(
              name,
              struct == null
                  ? new CType.Aggregate(name, type.size(), Optional::empty)
                  : struct(struct, owner));
    };
  }

  private CType pointee(String javaName, Binding owner) {
    for (Binding callback : owner.style().callsJava() ? List.<Binding>of() : all) {
      if (callback.style() == Binding.Style.JNA_CALLBACK
          && callback.declaringClass().equals(javaName)) {
        List<CType> parameters =
            callback.parameters().stream().map(type -> convert(type, callback)).toList();
        return JavaTypes.function(convert(callback.result(), callback), parameters, false);
      }
    }
    return JavaTypes.jnaPointee(javaName, target);
  }

  private CType struct(StructLayout struct, Binding owner) {
    List<Layout.Member> members = new ArrayList<>();
    for (StructLayout.Field field : struct.fields()) {
      CType element = convert(field.type(), owner);
      CType type = field.length() > 0 ? new CType.ArrayType(element, field.length()) : element;
      members.add(new Layout.Member(field.name(), type, field.offset() * Byte.SIZE, 0, false));
    }
    if (!isFfm(owner)) {
      String name = struct.name().replaceFirst("\\$By(Value|Reference)$", "");
      String file = sourceFileOf(name);
      SourcePlace declared = file == null ? null : new SourcePlace(file, 0);
      return Structs.aggregate(
          JavaTypes.simpleName(name),
          new Layout(name, struct.size(), struct.union(), members, declared));
    }
    String name = struct.name().isEmpty() ? "the layout" : "the layout " + struct.name();
    List<Frame> frames = framesOf(struct.stack() == 0 ? owner.stack() : struct.stack());
    Culprit place =
        frames.isEmpty() ? Culprit.named("Java") : ApplicationFrames.culprit(frames.get(0));
    SourcePlace declared =
        place.file() == null ? null : new SourcePlace(place.file(), place.line());
    return Structs.aggregate(
        name,
        new Layout(place.name() + ", " + name, struct.size(), struct.union(), members, declared));
  }
}
