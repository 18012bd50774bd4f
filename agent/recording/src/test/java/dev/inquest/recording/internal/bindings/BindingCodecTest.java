package dev.inquest.recording.internal.bindings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class BindingCodecTest {
  @Test
  void readsWhatItWrote() {
    NativeType number = new NativeType(NativeType.Kind.INTEGER, 4, "int", null);
    StructLayout inner =
        new StructLayout(
            "Größe", 12, true, List.of(new StructLayout.Field("sides", 0, 12, number, 3)), 7);
    NativeType member = new NativeType(NativeType.Kind.STRUCT, 12, "Größe", inner);
    StructLayout outer =
        new StructLayout(
            "", 20, false, List.of(new StructLayout.Field("size", 8, 12, member, 0)), 0);
    Binding binding =
        new Binding(
            9,
            Binding.Style.JNA_INTERFACE,
            "app.Logger",
            "log",
            "app_log",
            "/lib/libapp.so",
            0xffff_8000_0000_1000L,
            NativeType.VOID,
            List.of(new NativeType(NativeType.Kind.POINTER, 8, "ADDRESS", outer), number),
            1,
            new Binding.Format(0, "%d"),
            3);

    assertThat(BindingCodec.read(stored(BindingCodec.write(binding)))).isEqualTo(binding);
  }

  @Property(seed = "4711", tries = 300)
  void whateverItReadsItCanWriteAgain(@ForAll @Size(max = 300) List<Byte> numbers) {
    Payload noise = new Payload(1);
    numbers.forEach(number -> noise.number(number & 3));

    Binding read = BindingCodec.read(stored(noise));

    assertThat(BindingCodec.read(stored(BindingCodec.write(read)))).isEqualTo(read);
  }

  private static Fields stored(Payload payload) {
    ByteBuffer region = ByteBuffer.allocateDirect(payload.span()).order(ByteOrder.LITTLE_ENDIAN);
    payload.writeTo(region, 0);
    return Fields.at(region, 0);
  }
}
