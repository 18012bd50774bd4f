package dev.inquest.analyzer.internal.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file to read, which may be an archive. It can be opened more than once.
 *
 * @param named whether the user named it, and so should hear if it holds no report
 * @param file where it is, if on this machine's file system
 */
public record Input(String source, boolean named, long size, @Nullable Path file, Opener opener) {
  /** Gives the bytes from their start. */
  public interface Opener {
    InputStream open() throws IOException;
  }

  /** An input that is held in memory. */
  public static Input of(String source, byte[] bytes) {
    return new Input(source, true, bytes.length, null, () -> new ByteArrayInputStream(bytes));
  }
}
