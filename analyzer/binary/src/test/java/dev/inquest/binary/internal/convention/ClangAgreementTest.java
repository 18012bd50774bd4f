package dev.inquest.binary.internal.convention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks the model against where code from Clang really puts arguments. */
class ClangAgreementTest {
  private static final CType SHORT = Scalars.integer("short", 2);
  private static final CType LONG = Scalars.integer("long long", 8);
  private static final List<CType> STRUCTS =
      List.of(
          struct("mixed", Scalars.INT, Scalars.FLOAT),
          struct("floats", Scalars.FLOAT, Scalars.FLOAT, Scalars.FLOAT),
          struct("halves", Scalars.DOUBLE, LONG),
          struct("pair", LONG, LONG),
          struct("large", LONG, LONG, LONG),
          struct("doubles", Scalars.DOUBLE, Scalars.DOUBLE, Scalars.DOUBLE, Scalars.DOUBLE),
          struct("odd", Scalars.CHAR, Scalars.CHAR, Scalars.CHAR));
  private static final List<CType> SCALARS =
      List.of(Scalars.CHAR, SHORT, Scalars.INT, LONG, Scalars.FLOAT, Scalars.DOUBLE);

  @TempDir Path work;

  @ParameterizedTest
  @EnumSource(names = {"LINUX_X64", "WINDOWS_X64", "LINUX_ARM64", "MACOS_ARM64"})
  void everyArgumentLiesWhereTheModelSays(Target target) throws IOException {
    List<Signature> calls = calls();
    Toolchain tools = new Toolchain(target, work);
    Path caller = Files.writeString(work.resolve("caller.c"), source(calls, target));
    Path program = tools.link(Toolchain.source("spy.c"), tools.compile(caller));
    List<String> dumps = tools.execute(program, "").out().lines().toList();

    assertThat(dumps).hasSameSizeAs(calls);
    for (int call = 0; call < calls.size(); call++) {
      Signature signature = calls.get(call);
      Map<String, String> dump = new HashMap<>();
      for (String entry : dumps.get(call).split(" ")) {
        dump.put(entry.substring(0, entry.indexOf('=')), entry.substring(entry.indexOf('=') + 1));
      }
      for (Route route : target.routes(signature, signature)) {
        String where =
            "argument " + route.index() + " of " + spell(signature) + " in " + route.read();
        assertThat(route.arrives()).as(where).isTrue();
        assertThat(valueIn(dump, route.read(), route.passed()))
            .as(where)
            .isEqualTo(mark(route.index()));
      }
    }
  }

  /** Calls of every length until the registers are long used up, and the longest; half variadic. */
  private static List<Signature> calls() {
    Random random = new Random(3);
    List<Signature> calls = new ArrayList<>();
    for (int count :
        IntStream.concat(IntStream.rangeClosed(0, 40), IntStream.of(127, 128)).toArray()) {
      List<CType> arguments =
          Stream.generate(() -> random.nextInt(3) == 0 ? STRUCTS : SCALARS)
              .map(types -> types.get(random.nextInt(types.size())))
              .limit(count)
              .toList();
      int fixed = count % 2 == 0 ? count : 1 + random.nextInt(Math.min(count, 12));
      CType result = count % 5 == 0 ? STRUCTS.get(random.nextInt(STRUCTS.size())) : CType.VOID;
      calls.add(new Signature(result, arguments, fixed));
    }
    return calls;
  }

  private static int mark(int index) {
    return 1 + index % 127;
  }

  private static String source(List<Signature> calls, Target target) {
    // Apple's relocations do not fit in ELF, so the callee and every value come from parameters.
    String parameters = "(void (*callee)(void), int zero)";
    StringBuilder c = new StringBuilder();
    for (CType struct : STRUCTS) {
      c.append(struct.name()).append(" { ");
      Leaf.flatten(struct).forEach(leaf -> c.append(leaf.type().name() + " " + leaf.path() + "; "));
      c.append("};\n");
    }
    StringBuilder all = new StringBuilder("void call_all" + parameters + " {\n");
    for (Signature call : calls) {
      int count = call.arguments().size();
      String values =
          IntStream.range(0, count)
              .mapToObj(
                  i ->
                      "("
                          + call.arguments().get(i).name()
                          + "){"
                          + (STRUCTS.contains(call.arguments().get(i)) ? ".m0 = " : "")
                          + "zero + "
                          + mark(i)
                          + "}")
              .collect(Collectors.joining(", "));
      String abi = target == Target.WINDOWS_X64 ? "__attribute__((ms_abi)) " : "";
      c.append(
          "__attribute__((noinline)) void call%d%s { (void)zero; ((%s (%s*)%s)callee)(%s); }\n"
              .formatted(count, parameters, call.result().name(), abi, spell(call), values));
      all.append("call").append(count).append("(callee, zero);\n");
    }
    return c + all.toString() + "}\n";
  }

  private static String spell(Signature call) {
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("(void)");
    call.arguments().stream().limit(call.fixed()).forEach(type -> list.add(type.name()));
    return (call.fixed() < call.arguments().size() ? list.add("...") : list).toString();
  }

  /** The argument's value, or that of its first member. */
  private static double valueIn(Map<String, String> dump, Location location, CType type) {
    String place = location.places().get(0);
    int within = 0;
    if (place.startsWith("stack+")) {
      int offset = Integer.parseInt(place.substring("stack+".length()));
      within = offset % 8;
      place = "stack+" + (offset - within);
    }
    String word = dump.get(place).split(",")[location.indirect() ? 1 : 0];
    long bits = Long.parseUnsignedLong(word, 16) >>> (8 * within);
    Leaf first = Leaf.flatten(type).get(0);
    if (first.valueClass() == ValueClass.FLOAT) {
      return first.size() == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }
    return bits & (-1L >>> (64 - 8 * first.size()));
  }

  private static CType struct(String tag, CType... members) {
    List<Layout.Member> named =
        IntStream.range(0, members.length)
            .mapToObj(i -> Structs.member("m" + i, members[i]))
            .toList();
    return Structs.aggregate(
        "struct " + tag, Structs.arrange(tag, false, named, Structs.NATURAL, null));
  }
}
