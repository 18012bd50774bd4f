package dev.inquest.agent.internal.jna;

import dev.inquest.agent.internal.jdk.Jdk;
import dev.inquest.agent.internal.record.PointerReader;
import dev.inquest.bootstrap.NativeCall;
import dev.inquest.recording.internal.model.Kind;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Reduces JNA's arguments and results to what native code sees. It reads fields and calls nothing,
 * since any method might be the application's.
 */
final class JnaValues implements PointerReader {
  /** What an object stands for when its address cannot be told. */
  private static final long NOT_NULL = 1;

  private static final int RECENT = 256;

  /** In front of the {@code ClassValue}, whose lookup costs as much as recording the call. */
  private final @Nullable Shape[] recent = new Shape[RECENT];

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return Shape.of(type);
        }
      };

  /**
   * JNA's classes that are told apart, by their simple names, with the field that each is read by.
   */
  private enum Form {
    MEMORY("Memory", "size"),
    POINTER("Pointer", "peer"),
    POINTER_TYPE("PointerType", "pointer"),
    STRUCTURE("Structure", "memory"),
    INTEGER_TYPE("IntegerType", "value"),
    WIDE_STRING("WString", "string"),
    OTHER("", "");

    final String className;
    final String field;

    Form(String className, String field) {
      this.className = className;
      this.field = field;
    }
  }

  /**
   * @param extra for Memory the offset of its address, and for a WString the width of a character
   */
  private record Shape(WeakReference<Class<?>> type, Form form, long offset, long extra) {
    static Shape of(Class<?> type) {
      for (Class<?> base = type; base != null; base = base.getSuperclass()) {
        for (Form form : Form.values()) {
          if (base.getName().endsWith("." + form.className) && JnaCopy.isJna(base)) {
            return new Shape(
                new WeakReference<>(type),
                form,
                Jdk.fieldOffset(base, form.field),
                extra(form, base));
          }
        }
      }
      return new Shape(new WeakReference<>(type), Form.OTHER, 0, 0);
    }

    private static long extra(Form form, Class<?> base) {
      return switch (form) {
        case MEMORY -> Jdk.fieldOffset(base.getSuperclass(), Form.POINTER.field);
        case WIDE_STRING -> JnaCopy.holding(base).wideCharSize();
        default -> 0;
      };
    }
  }

  /** Whether instances of a class can be read before JNA has converted them. */
  static boolean reads(Class<?> type) {
    return SHAPES.get(type).form() != Form.OTHER;
  }

  @Override
  public long address(Object value) {
    if (value instanceof Integer number) {
      return number;
    } else if (value instanceof Long number) {
      return number;
    }
    Shape shape = shape(value.getClass());
    return switch (shape.form()) {
      case MEMORY -> Jdk.getLong(value, shape.extra());
      case POINTER, INTEGER_TYPE -> Jdk.getLong(value, shape.offset());
      case POINTER_TYPE, STRUCTURE -> {
        Object inner = Jdk.getReference(value, shape.offset());
        // A Structure allocates its memory only when it is first passed.
        yield inner != null ? address(inner) : shape.form() == Form.STRUCTURE ? NOT_NULL : 0;
      }
      case WIDE_STRING, OTHER -> bits(value);
    };
  }

  /** For a wide string, its bytes less one, as the terminator of a narrow one is left out. */
  @Override
  public long size(Object value) {
    Shape shape = shape(value.getClass());
    return switch (shape.form()) {
      case MEMORY -> Jdk.getLong(value, shape.offset());
      case POINTER_TYPE, STRUCTURE -> {
        Object inner = Jdk.getReference(value, shape.offset());
        yield inner == null ? -1 : size(inner);
      }
      case WIDE_STRING ->
          Jdk.getReference(value, shape.offset()) instanceof String text
              ? (text.length() + 1L) * shape.extra() - 1
              : -1;
      case POINTER, INTEGER_TYPE, OTHER -> -1;
    };
  }

  /** Adds an argument that JNA has converted. Observers see the object that the caller passed. */
  void add(NativeCall call, Kind kind, @Nullable Object converted, @Nullable Object original) {
    if (converted == null) {
      call.value(0, -1, null);
    } else if (kind == Kind.POINTER) {
      call.value(address(converted), size(converted), original);
    } else if (kind == Kind.STRING) {
      call.value(NOT_NULL, Math.max(size(converted) - 1, 0), original);
    } else if (kind == Kind.ARRAY || kind == Kind.BUFFER || kind == Kind.OBJECT) {
      call.reference(converted);
    } else {
      call.argument(address(converted));
    }
  }

  private Shape shape(Class<?> type) {
    int slot = type.hashCode() & (RECENT - 1);
    Shape shape = recent[slot];
    if (shape == null || !shape.type().refersTo(type)) {
      shape = SHAPES.get(type);
      recent[slot] = shape;
    }
    return shape;
  }

  private static long bits(Object value) {
    if (value instanceof Double number) {
      return Double.doubleToRawLongBits(number);
    } else if (value instanceof Float number) {
      return Float.floatToRawIntBits(number);
    } else if (value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Character character) {
      return character;
    }
    return Boolean.FALSE.equals(value) ? 0 : NOT_NULL;
  }
}
