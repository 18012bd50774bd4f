package dev.inquest.analyzer.internal.input;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One file's bytes, out of any archive. The stream is good only while the file is being visited.
 *
 * @param file where these very bytes are, if they lie unpacked on this machine's file system
 * @param head the first bytes, by which the kind of file is told; the stream still holds them
 */
public record Content(
    String source, boolean named, @Nullable Path file, byte[] head, InputStream stream) {
  public byte[] bytes(int limit) throws IOException {
    if (file != null && Files.size(file) > limit) {
      throw tooLarge(limit);
    }
    return readAll(stream, limit);
  }

  /** What a cut archive still gives is kept: the archive's reader meets and reports the cut. */
  static byte[] readAll(InputStream in, int limit) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream(1 << 17);
    byte[] chunk = new byte[1 << 16];
    try {
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        if (count > limit - all.size()) {
          throw tooLarge(limit);
        }
        all.write(chunk, 0, count);
      }
    } catch (EOFException cut) {
      if (all.size() == 0) {
        throw cut;
      }
    }
    return all.toByteArray();
  }

  private static IOException tooLarge(int limit) {
    return new IOException("larger than the limit of " + limit / Limits.MIB + " MiB");
  }
}
