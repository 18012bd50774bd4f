package dev.inquest.analyzer.internal.enrich.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.CrashedThread;
import dev.inquest.recording.internal.model.StackFrame;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApplicationFramesTest {
  private static final Citation AT = Citation.of("hs_err.log");

  /** Each stack starts with the native method that was running. */
  @ParameterizedTest
  @CsvSource({
    "Main.bump Main.count Main.main, Main.count",
    "org.pix.Nat.draw org.pix.gl.Canvas.line com.shop.Chart.plot com.shop.App.main, com.shop.Chart.plot",
    "com.github.ann.zip.Nat.run com.github.bob.app.Job.pack com.github.bob.app.Job.main, com.github.bob.app.Job.pack",
    "com.shop.nat.Codec.run com.shop.nat.Codec.encode com.shop.Order.save com.shop.App.main, com.shop.Order.save",
    "Main$Table.put0 Main$Table.put Main.store Main.main, Main.store",
    "Main$Table.free Main$Table.close Main.shutDown Main.main, Main.shutDown",
    "Table.bump Table.countWord Main.main, Table.countWord",
    "x.y.jna.Native.invokeInt x.y.jna.Function.invoke jdk.proxy1.$Proxy0.abs x.y.App.run x.y.App.main, x.y.App.run",
    "com.shop.Nat.run com.shop.NatTest.packs java.lang.reflect.Method.invoke org.junit.Runner.main, com.shop.NatTest.packs",
    "org.pix.Nat.poll org.pix.Poller.loop java.lang.Thread.run, org.pix.Poller.loop"
  })
  void findsTheApplicationBehindALibrary(String stack, String expected) {
    FatalCall fatal = FatalCall.find(log(stack.split(" ")), null, null);

    assertThat(fatal.call()).isNull();
    assertThat(fatal.caller().name()).isEqualTo(expected);
  }

  @Test
  void aNativeThreadHasNoCaller() {
    assertThat(FatalCall.find(log(), null, null).caller()).isNull();
    assertThat(FatalCall.find(null, null, null).caller()).isNull();
  }

  private static CrashLog log(String... methods) {
    List<StackFrame> stack = new ArrayList<>();
    for (String method : methods) {
      int dot = method.lastIndexOf('.');
      stack.add(new StackFrame(method.substring(0, dot), method.substring(dot + 1), null, 0, null));
    }
    return CrashLog.builder("hs_err", AT)
        .thread(new CrashedThread("JavaThread", "main", 1L, "_thread_in_native", null, null, AT))
        .javaFrames(Stacks.frames(stack, AT))
        .build();
  }
}
