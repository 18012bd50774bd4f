package dev.inquest.agent.internal.lastwords;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The build of the last-words library that the agent's jar carries for this platform. */
final class BundledLibrary {
  private BundledLibrary() {}

  /** Its bytes, or null if there is none. */
  static byte @Nullable [] read() throws IOException {
    String arch = System.getProperty("os.arch").replace("amd64", "x86_64");
    String resource =
        "/dev/inquest/lastwords/"
            + system(arch)
            + "-"
            + arch
            + "/"
            + System.mapLibraryName("inquest");
    try (InputStream in = BundledLibrary.class.getResourceAsStream(resource)) {
      return in == null ? null : in.readAllBytes();
    }
  }

  /** A name for one process's copy. The analyzer knows the library by how its name starts. */
  static String fileName(String recording) {
    return System.mapLibraryName(recording.replace(".rec", ""));
  }

  /** The folder may be shared, so the file is new and only its owner can change it. */
  static void write(byte[] library, Path copy) throws IOException {
    try (SeekableByteChannel out =
        Files.newByteChannel(
            copy,
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(
                Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE)))) {
      ByteBuffer bytes = ByteBuffer.wrap(library);
      try {
        while (bytes.hasRemaining()) {
          out.write(bytes);
        }
      } catch (IOException e) {
        Files.delete(copy);
        throw e;
      }
    }
  }

  private static String system(String arch) throws IOException {
    String name = System.getProperty("os.name");
    if (name.equals("Linux")) {
      return usesMusl(arch) ? "linux-musl" : "linux";
    }
    return name.startsWith("Mac") ? "macos" : name;
  }

  /** A glibc system may have musl installed too, so its loader has to be in this process. */
  private static boolean usesMusl(String arch) throws IOException {
    if (!new File("/lib/ld-musl-" + arch + ".so.1").exists()) {
      return false;
    }
    try (InputStream maps = new FileInputStream("/proc/self/maps")) {
      return !new String(maps.readAllBytes(), StandardCharsets.ISO_8859_1).contains("/libc.so.6");
    }
  }
}
