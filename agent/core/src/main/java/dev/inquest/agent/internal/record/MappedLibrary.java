package dev.inquest.agent.internal.record;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A file with executable code in a Linux memory map. */
public record MappedLibrary(String path, long start, long end) {
  private static final String DELETED = " (deleted)";

  /**
   * The libraries of this process.
   *
   * @throws IOException where there is no {@code /proc}
   */
  public static List<MappedLibrary> read() throws IOException {
    return read(new File("/proc/self/maps"));
  }

  /** Reads lines of {@code START-END PERMISSIONS OFFSET DEVICE INODE PATH}. */
  static List<MappedLibrary> read(File maps) throws IOException {
    String text;
    try (InputStream in = new FileInputStream(maps)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      in.transferTo(bytes);
      text = bytes.toString(StandardCharsets.UTF_8);
    }
    List<MappedLibrary> libraries = new ArrayList<>();
    MappedLibrary current = null;
    boolean executable = false;
    for (String line : text.split("\n")) {
      int slash = line.indexOf('/');
      if (slash < 0) {
        continue;
      }
      int dash = line.indexOf('-');
      int space = line.indexOf(' ');
      String path =
          line.substring(slash, line.length() - (line.endsWith(DELETED) ? DELETED.length() : 0));
      boolean continues = current != null && current.path.equals(path);
      if (current != null && executable && !continues) {
        libraries.add(current);
      }
      long start =
          current != null && continues ? current.start : Long.parseUnsignedLong(line, 0, dash, 16);
      current = new MappedLibrary(path, start, Long.parseUnsignedLong(line, dash + 1, space, 16));
      executable = (continues && executable) || line.charAt(space + 3) == 'x';
    }
    if (current != null && executable) {
      libraries.add(current);
    }
    return libraries;
  }
}
