package dev.inquest.recording.internal.bindings;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A binding's stored form: its components in order, as {@link DataOutput} writes them. */
final class BindingCodec {
  /** Deeper than any layout that the agent describes, so only damage reaches it. */
  private static final int MOST_NESTING = 16;

  private BindingCodec() {}

  static void write(Binding binding, DataOutput out) throws IOException {
    out.writeInt(binding.method());
    out.writeByte(binding.style().ordinal());
    out.writeUTF(binding.declaringClass());
    out.writeUTF(binding.javaName());
    out.writeUTF(binding.symbol());
    out.writeUTF(binding.library());
    out.writeLong(binding.address());
    write(binding.result(), out);
    out.writeShort(binding.parameters().size());
    for (NativeType parameter : binding.parameters()) {
      write(parameter, out);
    }
    out.writeShort(binding.firstVariadic());
    Binding.Format format = binding.format();
    out.writeBoolean(format != null);
    if (format != null) {
      out.writeShort(format.parameter());
      out.writeUTF(format.conversions());
    }
    out.writeInt(binding.stack());
  }

  static Binding read(DataInput in) throws IOException {
    return new Binding(
        in.readInt(),
        constant(Binding.Style.values(), in),
        in.readUTF(),
        in.readUTF(),
        in.readUTF(),
        in.readUTF(),
        in.readLong(),
        readType(in, 0),
        readParameters(in),
        in.readShort(),
        in.readBoolean() ? new Binding.Format(in.readUnsignedShort(), in.readUTF()) : null,
        in.readInt());
  }

  private static void write(NativeType type, DataOutput out) throws IOException {
    out.writeByte(type.kind().ordinal());
    out.writeInt(type.size());
    out.writeUTF(type.javaName());
    StructLayout struct = type.struct();
    out.writeBoolean(struct != null);
    if (struct == null) {
      return;
    }
    out.writeUTF(struct.name());
    out.writeLong(struct.size());
    out.writeBoolean(struct.union());
    out.writeShort(struct.fields().size());
    for (StructLayout.Field field : struct.fields()) {
      out.writeUTF(field.name());
      out.writeLong(field.offset());
      out.writeLong(field.size());
      write(field.type(), out);
      out.writeLong(field.length());
    }
    out.writeInt(struct.stack());
  }

  private static List<NativeType> readParameters(DataInput in) throws IOException {
    List<NativeType> parameters = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      parameters.add(readType(in, 0));
    }
    return List.copyOf(parameters);
  }

  private static NativeType readType(DataInput in, int depth) throws IOException {
    if (depth > MOST_NESTING) {
      throw new IOException("structs are nested more than " + MOST_NESTING + " deep");
    }
    return new NativeType(
        constant(NativeType.Kind.values(), in),
        in.readInt(),
        in.readUTF(),
        in.readBoolean()
            ? new StructLayout(
                in.readUTF(), in.readLong(), in.readBoolean(), readFields(in, depth), in.readInt())
            : null);
  }

  private static List<StructLayout.Field> readFields(DataInput in, int depth) throws IOException {
    List<StructLayout.Field> fields = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      fields.add(
          new StructLayout.Field(
              in.readUTF(), in.readLong(), in.readLong(), readType(in, depth + 1), in.readLong()));
    }
    return List.copyOf(fields);
  }

  private static <E> E constant(E[] values, DataInput in) throws IOException {
    int ordinal = in.readUnsignedByte();
    if (ordinal >= values.length) {
      throw new IOException("unknown constant " + ordinal);
    }
    return values[ordinal];
  }
}
