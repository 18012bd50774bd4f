package dev.inquest.binary.internal.io;

import dev.inquest.binary.internal.model.BinaryException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Maps files read-only, so that only the pages that are used are ever read. */
public final class MappedFiles {
  private MappedFiles() {}

  public static ByteBuffer map(Path file, String source) {
    return map(file, source, false);
  }

  /** The first 2 GB of a file that may be larger. */
  public static ByteBuffer mapStart(Path file, String source) {
    return map(file, source, true);
  }

  private static ByteBuffer map(Path file, String source, boolean startWillDo) {
    if (!Files.isRegularFile(file)) {
      throw new BinaryException(source, Files.exists(file) ? "not a regular file" : "no such file");
    }
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() > Integer.MAX_VALUE && !startWillDo) {
        throw new BinaryException(source, "larger than the limit of 2 GB");
      }
      long size = Math.min(channel.size(), Integer.MAX_VALUE);
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, size);
    } catch (AccessDeniedException e) {
      throw new BinaryException(source, "permission denied");
    } catch (IOException e) {
      throw new BinaryException(source, "cannot be read: " + e.getMessage());
    }
  }
}
