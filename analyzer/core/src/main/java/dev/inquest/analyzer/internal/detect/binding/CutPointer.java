package dev.inquest.analyzer.internal.detect.binding;

import dev.inquest.analyzer.internal.bindings.compare.Comparison;
import dev.inquest.analyzer.internal.bindings.compare.Flaw;
import dev.inquest.analyzer.internal.bindings.compare.Mismatch;
import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.analyzer.internal.enrich.bindings.BoundFunction;
import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Mapping;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import dev.inquest.binary.internal.convention.Structs;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import dev.inquest.recording.internal.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the faulting pointer lost its upper half.
 *
 * @param summary the verdict, in one sentence
 */
record CutPointer(
    Confidence confidence,
    @Nullable Culprit culprit,
    List<Claim> evidence,
    String summary,
    String fix) {
  private static final long LOW_HALF = 0xffff_ffffL;

  /** Below this, a 32-bit value is more likely a count or an error code than half a pointer. */
  private static final long SMALLEST = 0x1_0000;

  /** glibc gives a thread's arena 64 MiB. In a larger mapping a match could well be chance. */
  private static final long LARGEST_ARENA = 64 << 20;

  /** Empty unless the fault followed a 32-bit value that something shows to be half a pointer. */
  static Optional<CutPointer> find(Scene scene) {
    Long pointer = scene.badPointer();
    if (!scene.diedOfSignal() || pointer == null || !isHalf(pointer)) {
      return Optional.empty();
    }
    return returnedCut(scene)
        .or(() -> returnedWhole(scene))
        .or(() -> scene.fatal().flatMap(use -> passedCut(scene, use)));
  }

  /** Whether a value is 32 bits, extended either way, and no small number. */
  static boolean isHalf(long value) {
    return (value == (int) value || value >>> Integer.SIZE == 0)
        && Math.abs((long) (int) value) >= SMALLEST;
  }

  private static boolean followedHalf(Scene scene, @Nullable Value value) {
    return value != null
        && Scene.isNumberOrAddress(value)
        && isHalf(value.bits() & LOW_HALF)
        && (scene.followed(value.bits() & LOW_HALF) || scene.followed((int) value.bits()));
  }

  /** A call returned the half: as an int, or in a long after native code had cut it. */
  private static Optional<CutPointer> returnedCut(Scene scene) {
    Scene.Use use =
        scene
            .uses()
            .filter(each -> followedHalf(scene, each.call().result()))
            .filter(each -> isHalf(resultOf(each)))
            .reduce(
                (newer, older) ->
                    newer.call().arguments().stream().anyMatch(value -> followedHalf(scene, value))
                        ? older
                        : newer)
            .orElse(null);
    if (use == null) {
      return Optional.empty();
    }
    List<Claim> ties = new ArrayList<>();
    ties.add(
        new Claim(
            use.call().display()
                + " returned "
                + Words.hex(resultOf(use) & LOW_HALF)
                + ", only 32 bits.",
            scene.at()));
    scene.fatal().ifPresent(fatal -> ties.add(scene.diedIn(fatal)));
    ties.add(scene.faultedOn("that value"));
    Comparison comparison = use.function().comparison();
    Mismatch cut = cutAt(use.function(), Mismatch.RESULT);
    if (comparison != null && cut != null) {
      return Optional.of(declared(comparison, cut, Confidence.PROVEN, ties));
    }
    Claim whole = wholePointer(scene, resultOf(use));
    JavaBinding binding = use.function().binding();
    boolean knownNumber =
        comparison != null && binding.style() != JavaBinding.Style.JNI && isStandard(comparison);
    if (whole == null || knownNumber) {
      return Optional.empty();
    }
    ties.add(whole);
    return Optional.of(fromRecording(binding, ties));
  }

  /** A standard function that returns a number never hides a pointer in it. */
  private static boolean isStandard(Comparison comparison) {
    return !comparison.declaration().origin().contains("debug information");
  }

  private static CutPointer fromRecording(JavaBinding binding, List<Claim> ties) {
    boolean narrow = binding.type().result().size() < Long.BYTES;
    String name = binding.declaration().name();
    return new CutPointer(
        Confidence.LIKELY,
        binding.declaration(),
        ties,
        narrow
            ? name
                + " returns a pointer as "
                + binding.type().result().name()
                + ", so the pointer loses its upper half."
            : name + " returns a pointer that its native code has already cut to 32 bits.",
        narrow
            ? "Return it and pass it on in 64 bits: jlong and long in JNI, Pointer in JNA, ADDRESS in FFM."
            : "In "
                + binding.symbol()
                + ", convert the pointer through intptr_t and never through int.");
  }

  /** A call returned the whole pointer, so it was cut on its way to the fault. */
  private static Optional<CutPointer> returnedWhole(Scene scene) {
    Scene.Use fatal = scene.fatal().orElse(null);
    List<Value> arguments = fatal == null ? List.of() : fatal.call().arguments();
    for (Value argument : arguments) {
      if (fatal != null && Scene.couldBePointer(argument.bits()) && followedHalf(scene, argument)) {
        return Optional.of(cutInside(scene, fatal, argument));
      }
    }
    return scene
        .uses()
        .filter(
            use -> followedHalf(scene, use.call().result()) && Scene.couldBePointer(resultOf(use)))
        .findFirst()
        .map(source -> cutBetween(scene, source, fatal));
  }

  private static CutPointer cutInside(Scene scene, Scene.Use fatal, Value argument) {
    List<Claim> ties =
        List.of(
            scene.diedIn(fatal),
            scene.faultedOn("the low half of its argument " + Words.hex(argument.bits())));
    Comparison comparison = fatal.function().comparison();
    Citation at = comparison == null ? null : comparison.declaration().at();
    return new CutPointer(
        Confidence.PROVEN,
        at == null
            ? fatal.function().binding().declaration()
            : new Culprit(fatal.symbol(), at.source(), at.line()),
        ties,
        fatal.symbol() + " was given a whole pointer, and cut it to 32 bits.",
        "In "
            + fatal.symbol()
            + ", take the pointer in 64 bits and convert it through intptr_t, never through int.");
  }

  private static CutPointer cutBetween(Scene scene, Scene.Use source, Scene.@Nullable Use fatal) {
    List<Claim> ties = new ArrayList<>();
    ties.add(
        new Claim(
            source.call().display() + " returned the pointer " + Words.hex(resultOf(source)) + ".",
            scene.at()));
    ties.add(scene.faultedOn("its low half"));
    int position = fatal == null ? -1 : halfAmongArguments(scene, fatal);
    if (fatal != null && position >= 0) {
      ties.add(scene.diedIn(fatal));
      JavaBinding binding = fatal.function().binding();
      CType declared = binding.signature().arguments().get(position);
      if (declared.size() < Long.BYTES) {
        return new CutPointer(
            Confidence.PROVEN,
            binding.declaration(),
            ties,
            binding.declaration().name()
                + " takes a pointer as "
                + declared.name()
                + ", so the pointer loses its upper half.",
            "Take it in 64 bits: jlong and long in JNI, Pointer in JNA, ADDRESS in FFM.");
      }
    }
    return new CutPointer(
        Confidence.LIKELY,
        position < 0 && fatal != null
            ? fatal.function().binding().declaration()
            : scene.investigation().fatalCall().caller(),
        ties,
        "The pointer that " + source.symbol() + " returned was cut to 32 bits before it was used.",
        "Keep the pointer in a long all the way: look for an int field, or a cast to int, between the two calls.");
  }

  /** No recorded call returned it, but the fatal call took it in a parameter that is too narrow. */
  private static Optional<CutPointer> passedCut(Scene scene, Scene.Use fatal) {
    int position = halfAmongArguments(scene, fatal);
    Value value = position < 0 ? null : fatal.valueAt(position);
    if (value == null) {
      return Optional.empty();
    }
    List<Claim> ties =
        new ArrayList<>(List.of(scene.diedIn(fatal), scene.faultedOn("one of its arguments")));
    Claim whole = wholePointer(scene, value.bits());
    Optional.ofNullable(whole).ifPresent(ties::add);
    Comparison comparison = fatal.function().comparison();
    Optional<CutPointer> producer =
        comparison == null || position >= comparison.declaration().type().parameters().size()
            ? Optional.empty()
            : producerOf(
                scene, comparison.declaration().type().parameters().get(position).type(), ties);
    JavaBinding binding = fatal.function().binding();
    CType declared = binding.signature().arguments().get(position);
    if (producer.isPresent() || whole == null || declared.size() >= Long.BYTES) {
      return producer;
    }
    return Optional.of(
        new CutPointer(
            Confidence.LIKELY,
            binding.declaration(),
            ties,
            binding.declaration().name()
                + " takes a pointer as "
                + declared.name()
                + ", so the pointer loses its upper half.",
            "Keep and pass it in 64 bits: jlong and long in JNI, Pointer in JNA, ADDRESS in FFM."));
  }

  /** A binding that cuts pointers of this C type as it receives them, directly or by reference. */
  static Optional<CutPointer> producerOf(Scene scene, CType type, List<Claim> ties) {
    for (Comparison comparison : scene.comparisons()) {
      CType.FunctionType c = comparison.declaration().type();
      for (Mismatch cut : comparison.ofKind(PointerTruncation.KIND)) {
        CType produced =
            cut.position() == Mismatch.RESULT
                ? c.result()
                : Structs.pointee(c.parameters().get(cut.position()).type());
        if (produced != null
            && ValueClass.of(produced) == ValueClass.POINTER
            && produced.name().equals(type.name())) {
          return Optional.of(declared(comparison, cut, Confidence.LIKELY, ties));
        }
      }
    }
    return Optional.empty();
  }

  static CutPointer declared(
      Comparison comparison, Mismatch cut, Confidence confidence, List<Claim> ties) {
    return new CutPointer(
        confidence,
        comparison.culprit(cut),
        Stream.concat(comparison.declarations().stream(), ties.stream()).toList(),
        comparison.summary(cut),
        cut.remedy() + " Do the same wherever the pointer is passed on.");
  }

  Finding report(Link link) {
    return Finding.of(PointerTruncation.KIND, confidence, link)
        .culprit(culprit)
        .because(evidence)
        .conclude(summary, fix);
  }

  /** The position of the argument whose value was followed, or -1. */
  private static int halfAmongArguments(Scene scene, Scene.Use use) {
    return IntStream.range(0, use.function().binding().signature().arguments().size())
        .filter(position -> followedHalf(scene, use.valueAt(position)))
        .findFirst()
        .orElse(-1);
  }

  private static @Nullable Mismatch cutAt(BoundFunction function, int position) {
    return function.mismatches().stream()
        .filter(each -> each.flaw() == Flaw.POINTER_CUT && each.position() == position)
        .findFirst()
        .orElse(null);
  }

  private static long resultOf(Scene.Use use) {
    return Objects.requireNonNull(use.call().result()).bits();
  }

  /** The mapping in which an address with this low half lies, if the process had one. */
  private static @Nullable Claim wholePointer(Scene scene, long half) {
    for (Mapping mapping : scene.mappings()) {
      for (long edge : new long[] {mapping.start(), mapping.end() - 1}) {
        long whole = (edge & ~LOW_HALF) | (half & LOW_HALF);
        boolean telling =
            mapping.end() - mapping.start() <= LARGEST_ARENA && !mapping.isInaccessible();
        if (telling && Scene.couldBePointer(whole) && mapping.contains(whole)) {
          return new Claim(
              "With an upper half it is "
                  + Words.hex(whole)
                  + ", which lies in the process's memory.",
              mapping.at());
        }
      }
    }
    return null;
  }
}
