package dev.inquest.reference.binding;

import com.sun.jna.Library;
import com.sun.jna.Native;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Loads the libraries from the folders on {@code java.library.path}, through JNI or, with {@code
 * -Dref.binding=jna}, through JNA.
 */
public final class Libraries {
  private static final boolean JNA = "jna".equals(System.getProperty("ref.binding"));

  private Libraries() {}

  public static RefRuntime runtime() {
    RefRuntime runtime;
    if (JNA) {
      runtime = new JnaRuntime(map("ref", RefLibrary.class));
    } else {
      System.load(find("ref"));
      runtime = new JniRuntime();
    }
    runtime.ref_init();
    return runtime;
  }

  /** Load the runtime first: the client finds it among the loaded libraries, by name. */
  public static RefClient client() {
    if (JNA) {
      return map("client", RefClient.class);
    }
    System.load(find("client"));
    return new JniClient();
  }

  /** The address of a compiled kernel. */
  public static long kernel(RefRuntime runtime, String name) {
    String library = find("kernels");
    System.load(library);
    long kernel = runtime.ref_kernel_find(library, name);
    if (kernel == 0) {
      throw new UnsatisfiedLinkError("no kernel " + name + " in " + library);
    }
    return kernel;
  }

  public static <T extends Library> T map(String library, Class<T> mapping) {
    return Native.load(find(library), mapping);
  }

  private static String find(String library) {
    String folders = System.getProperty("java.library.path");
    for (String folder : folders.split(File.pathSeparator, -1)) {
      Path file = Path.of(folder, System.mapLibraryName(library));
      if (Files.isRegularFile(file)) {
        return file.toAbsolutePath().normalize().toString();
      }
    }
    throw new UnsatisfiedLinkError("no " + library + " in java.library.path: " + folders);
  }
}
