package dev.inquest.acceptance.boundaries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.acceptance.harness.Program;
import dev.inquest.recording.internal.Recording;
import dev.inquest.recording.internal.bindings.Binding;
import dev.inquest.recording.internal.bindings.NativeType;
import dev.inquest.recording.internal.bindings.StructLayout;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.StackFrame;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.resources.Resources;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The less usual ways of binding a function work as before, and are recorded. */
class OptionsTest {
  @TempDir Path work;

  @Test
  void jnaMappersAndVariadicCalls() throws Exception {
    Recording recording = behavesAsWithoutTheAgent(Sources.program(work, 17, "jna-options"));

    assertThat(Sources.shown(Sources.call(recording, "abs"))).isEqualTo("-9 = 9");
    assertThat(Sources.shown(Sources.call(recording, "strnlen"))).isEqualTo("string[6], 4 = 4");
    assertThat(Sources.shown(Sources.call(recording, "toupper"))).isEqualTo("97 = 65");
    assertThat(Sources.shown(Sources.call(recording, "magnitude"))).isEqualTo("-12 = 12");
    assertThat(Sources.binding(recording, "magnitude").symbol()).isEqualTo("labs");
    assertThat(Sources.call(recording, "shut").exception()).endsWith("LastErrorException");
    Binding snprintf = Sources.binding(recording, "snprintf");
    assertThat(snprintf.format()).isEqualTo(new Binding.Format(2, "%s%.1f"));
    assertThat(
            snprintf.parameters().subList(snprintf.firstVariadic(), snprintf.parameters().size()))
        .extracting(NativeType::javaName)
        .containsExactly("java.lang.String", "java.lang.Double");
  }

  @Test
  void ffmLinkerOptionsAndRefusals() throws Exception {
    Recording recording = behavesAsWithoutTheAgent(Sources.program(work, 25, "ffm-options"));

    assertThat(Sources.shown(Sources.call(recording, "abs"))).isEqualTo("-5 = 5");
    assertThat(Sources.shown(Sources.call(recording, "toupper"))).isEqualTo("97 = 65");
    assertThat(Sources.shown(Sources.call(recording, "close"))).isEqualTo("-7 = -1");
    assertThat(Sources.binding(recording, "snprintf").format())
        .isEqualTo(new Binding.Format(2, "%8.2f"));
    StructLayout quotient = Sources.binding(recording, "div").result().struct();
    assertThat(quotient.name()).isEqualTo("div_t");
    assertThat(recording.stack(quotient.stack()))
        .extracting(StackFrame::method)
        .contains("quotient");
    assertThat(recording.calls())
        .extracting(Call::exception)
        .contains("java.lang.IllegalStateException");
    assertThat(Resources.read(recording).all())
        .filteredOn(
            resource -> resource.kind() == ResourceKind.ARENA_MEMORY && resource.size() == 80)
        .singleElement()
        .matches(resource -> !resource.isLive());
  }

  private static Recording behavesAsWithoutTheAgent(Program program) throws Exception {
    Program.Watched run = program.watch();
    assertThat(run.out()).as(run.err()).isEqualTo(program.run().succeeded().out());
    assertThat(run.report().verdict().hazards()).isEmpty();
    assertThat(Files.readString(Sources.file(run), StandardCharsets.ISO_8859_1))
        .doesNotContain("salary");
    return Sources.recording(run);
  }
}
