package dev.inquest.binary.internal.convention;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.binary.internal.model.CType;
import dev.inquest.binary.internal.model.Layout;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TargetTest {
  private static final CType LONG = Scalars.integer("long int", 8);

  @ParameterizedTest
  @CsvSource({
    "LINUX_X64, true, xmm0, xmm0",
    "LINUX_ARM64, true, v0, v0",
    "WINDOWS_X64, true, xmm1=rdx, xmm1",
    "MACOS_ARM64, false, stack+0, v0"
  })
  void aVariadicDoubleReachesAFixedCalleeExceptOnApple(
      Target target, boolean arrives, String put, String read) {
    Route route = second(target, Scalars.DOUBLE, 1, 2);

    assertThat(route.arrives()).isEqualTo(arrives);
    assertThat(route.put()).hasToString(put);
    assertThat(route.read()).hasToString(read);
  }

  @ParameterizedTest
  @EnumSource
  void aVariadicFloatReachesAFixedCalleeNowhere(Target target) {
    assertThat(second(target, Scalars.FLOAT, 1, 2).arrives()).isFalse();
  }

  @Test
  void aFixedDoubleMissesAVariadicCalleeOnWindows() {
    assertThat(second(Target.WINDOWS_X64, Scalars.DOUBLE, 2, 1).arrives()).isFalse();
    assertThat(second(Target.WINDOWS_X64, LONG, 2, 1).arrives()).isTrue();
  }

  @Test
  void windowsNarrowsLongButNotSizeTypes() {
    CType size = new CType.Alias("size_t", Scalars.integer("long unsigned int", 8), null);
    Layout layout =
        Structs.arrange(
            "span",
            false,
            List.of(
                Structs.member("from", LONG),
                Structs.member("to", LONG),
                Structs.member("count", size)),
            Structs.NATURAL,
            null);
    CType.FunctionType function =
        new CType.FunctionType(Structs.aggregate("span", layout), List.of(), false);

    CType onWindows = Target.WINDOWS_X64.dataModel().translate(function).result();

    assertThat(Leaf.flatten(onWindows)).extracting(Leaf::offset).containsExactly(0L, 4L, 8L);
    assertThat(onWindows.size()).isEqualTo(16);
    assertThat(Target.MACOS_ARM64.dataModel().translate(function).result().size()).isEqualTo(24);
  }

  private static Route second(Target target, CType type, int callerFixed, int calleeFixed) {
    List<CType> arguments = List.of(Scalars.INT, type);
    return target
        .routes(
            new Signature(CType.VOID, arguments, callerFixed),
            new Signature(CType.VOID, arguments, calleeFixed))
        .get(1);
  }
}
