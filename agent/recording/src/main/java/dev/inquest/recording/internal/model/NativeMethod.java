package dev.inquest.recording.internal.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that is called across the boundary: a JNI method, a JNA function, a downcall.
 *
 * @param declaringClass the binary name, with dots; empty for a function that no class declares
 * @param descriptor the JVM descriptor of the Java side
 * @param library the library's name or path, where the binding gives one (JNI does not)
 * @param origin the jar or folder that the declaring class came from
 * @param attributes further facts of one boundary, such as the C symbol or the layouts
 */
public record NativeMethod(
    Boundary boundary,
    String declaringClass,
    String name,
    String descriptor,
    boolean isStatic,
    List<Kind> parameters,
    Kind result,
    @Nullable String library,
    @Nullable String origin,
    Map<String, String> attributes) {

  /** The attribute that holds the declaring class's source file. */
  public static final String SOURCE_FILE = "sourceFile";

  /** What the agent puts before a JNI method's name. Crash logs show the prefixed name. */
  public static final String PREFIX = "$$inquest$$";

  public NativeMethod {
    parameters = List.copyOf(parameters);
    attributes = Map.copyOf(attributes);
  }

  /** For example {@code org.rocksdb.RocksDB.get}. */
  public String qualifiedName() {
    return declaringClass.isEmpty() ? name : declaringClass + "." + name;
  }
}
