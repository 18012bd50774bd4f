package dev.inquest.recording.internal.bindings;

import dev.inquest.recording.internal.file.Fields;
import dev.inquest.recording.internal.file.Payload;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binding's stored form: its components in order, with a count before each list. */
final class BindingCodec {
  private static final int TAG = 1;
  private static final int MAX_TEXT = 1024;

  /** Structs nested deeper than this are stored without their layouts. */
  private static final int MAX_NESTING = 16;

  private BindingCodec() {}

  static Payload write(Binding binding) {
    Payload out =
        new Payload(TAG)
            .number(binding.method())
            .number(binding.style().ordinal())
            .text(binding.declaringClass(), MAX_TEXT)
            .text(binding.javaName(), MAX_TEXT)
            .text(binding.symbol(), MAX_TEXT)
            .text(binding.library(), MAX_TEXT)
            .number(binding.address());
    write(binding.result(), out, 0);
    out.number(binding.parameters().size());
    for (NativeType parameter : binding.parameters()) {
      write(parameter, out, 0);
    }
    Binding.Format format = binding.format();
    out.number(binding.firstVariadic() + 1L).number(format == null ? 0 : format.parameter() + 1L);
    if (format != null) {
      out.text(format.conversions(), MAX_TEXT);
    }
    return out.number(binding.stack());
  }

  static Binding read(Fields in) {
    return new Binding(
        in.integer(),
        in.oneOf(Binding.Style.values()),
        in.text(),
        in.text(),
        in.text(),
        in.text(),
        in.number(),
        readType(in, 0),
        readParameters(in),
        in.integer() - 1,
        readFormat(in),
        in.integer());
  }

  private static void write(NativeType type, Payload out, int depth) {
    StructLayout struct = depth < MAX_NESTING ? type.struct() : null;
    out.number(type.kind().ordinal()).number(type.size()).text(type.javaName(), MAX_TEXT);
    out.number(struct == null ? 0 : 1);
    if (struct == null) {
      return;
    }
    out.text(struct.name(), MAX_TEXT).number(struct.size()).number(struct.union() ? 1 : 0);
    out.number(struct.fields().size());
    for (StructLayout.Field field : struct.fields()) {
      out.text(field.name(), MAX_TEXT).number(field.offset()).number(field.size());
      write(field.type(), out, depth + 1);
      out.number(field.length());
    }
    out.number(struct.stack());
  }

  private static Binding.@Nullable Format readFormat(Fields in) {
    int parameter = in.integer() - 1;
    return parameter < 0 ? null : new Binding.Format(parameter, in.text());
  }

  private static List<NativeType> readParameters(Fields in) {
    List<NativeType> parameters = new ArrayList<>();
    for (int left = in.count(); left > 0 && in.hasMore(); left--) {
      parameters.add(readType(in, 0));
    }
    return List.copyOf(parameters);
  }

  private static NativeType readType(Fields in, int depth) {
    return new NativeType(
        in.oneOf(NativeType.Kind.values()),
        in.integer(),
        in.text(),
        in.number() != 0 && depth < MAX_NESTING
            ? new StructLayout(
                in.text(), in.number(), in.number() != 0, readFields(in, depth), in.integer())
            : null);
  }

  private static List<StructLayout.Field> readFields(Fields in, int depth) {
    List<StructLayout.Field> fields = new ArrayList<>();
    for (int left = in.count(); left > 0 && in.hasMore(); left--) {
      fields.add(
          new StructLayout.Field(
              in.text(), in.number(), in.number(), readType(in, depth + 1), in.number()));
    }
    return List.copyOf(fields);
  }
}
