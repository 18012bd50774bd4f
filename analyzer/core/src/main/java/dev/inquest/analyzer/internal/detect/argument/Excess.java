package dev.inquest.analyzer.internal.detect.argument;

import dev.inquest.analyzer.internal.evidence.Resources;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.recording.internal.model.Boundary;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call that asks for more bytes than one of its blocks has.
 *
 * @param amount the bytes asked for, unsigned
 * @param stated whether the amount is an argument, and not implied by a string or a result
 * @param written whether the function is known to have written that much
 */
record Excess(Call call, Block block, long amount, boolean stated, boolean written) {
  private static final String STRING = "string:";
  private static final Map<String, Copy> COPIES = load();

  private record Copy(int buffer, String how, String amount) {}

  /** By the table of C functions. LWJGL's JNI methods have the same names after an {@code n}. */
  static @Nullable Excess known(Scene scene, Call call) {
    Copy copy = copy(call);
    Block block =
        copy == null || copy.buffer() >= call.arguments().size()
            ? null
            : Block.of(scene, call, copy.buffer());
    if (copy == null || block == null) {
      return null;
    }
    long amount = amount(copy, call.arguments());
    if (Long.compareUnsigned(amount, block.size()) <= 0) {
      return null;
    }
    Value result = call.result();
    boolean written =
        copy.how().equals("fills")
            || (copy.how().equals("counts") && result != null && result.bits() > block.size());
    return new Excess(call, block, amount, !copy.amount().startsWith(STRING), written);
  }

  static boolean isKnown(Call call) {
    return copy(call) != null;
  }

  /**
   * By the custom of C interfaces: a block's length follows it, after an offset at most; a block
   * that has no length takes as much as the call returns.
   */
  static @Nullable Excess customary(Scene scene, Call call) {
    List<Value> arguments = call.arguments();
    Value result = call.result();
    for (Block block : Block.of(scene, call)) {
      List<Long> numbers =
          arguments.stream()
              .skip(block.argument() + 1L)
              .takeWhile(Scene::isNumber)
              .limit(2)
              .map(Value::bits)
              .toList();
      long length = numbers.stream().mapToLong(number -> number).max().orElse(0);
      if (length > block.size()) {
        return new Excess(call, block, length, true, false);
      }
      if (numbers.isEmpty()
          && result != null
          && Scene.isNumber(result)
          && result.bits() > block.size()) {
        return new Excess(call, block, result.bits(), false, false);
      }
    }
    return null;
  }

  /** A stated length is the caller's mistake; otherwise the block was allocated too small. */
  @Nullable Culprit culprit(Scene scene) {
    Culprit caller = scene.caller(call);
    Culprit maker = scene.culprit(block.created());
    return (stated && caller != null) || maker == null ? caller : maker;
  }

  /** "memcpy was asked for 4,096 bytes in a block of 1,024 bytes". */
  String describe() {
    String asked = amount < 0 ? "a negative length, " + amount + "," : Scene.bytes(amount);
    return call.method().name()
        + (stated ? " was given " : " needed ")
        + asked
        + " for "
        + block.describe();
  }

  private static @Nullable Copy copy(Call call) {
    String name = call.method().name();
    boolean jni = call.method().boundary() == Boundary.JNI;
    if (jni && !call.method().declaringClass().startsWith("org.lwjgl.")) {
      return null;
    }
    return COPIES.get(jni ? name.substring(Math.min(1, name.length())) : name);
  }

  private static long amount(Copy copy, List<Value> arguments) {
    boolean string = copy.amount().startsWith(STRING);
    long amount = 1;
    for (String factor : copy.amount().replace(STRING, "").split("\\*", -1)) {
      int index = Integer.parseInt(factor);
      Value value = index < arguments.size() ? arguments.get(index) : null;
      if (value == null || (string && value.kind() != Kind.STRING)) {
        return 0;
      }
      amount *= string ? value.size() + 1 : value.bits();
    }
    return amount;
  }

  private static Map<String, Copy> load() {
    Map<String, Copy> copies = new HashMap<>();
    for (String line : Resources.lines(Excess.class, "copying-functions.txt")) {
      String[] words = line.split(" +", -1);
      copies.put(words[0], new Copy(Integer.parseInt(words[1]), words[2], words[3]));
    }
    return copies;
  }
}
