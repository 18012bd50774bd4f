package dev.inquest.analyzer.internal.evidence;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** A mistake in what the user gave. The message names the file or option and the cause. */
public final class BadInput extends RuntimeException {
  private static final String MISSING = "no such file or folder";

  public BadInput(String message) {
    super(message);
  }

  public BadInput(Object file, IOException cause) {
    super(file + ": " + reason(cause), cause);
  }

  /** Refuses the first of these paths that leads nowhere. */
  public static void requireExisting(List<Path> paths) {
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new BadInput(path + ": " + MISSING);
      }
    }
  }

  /** Why an operation on a file failed, without the exception's class or the file's name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return MISSING;
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "a file of this name is in the way";
    }
    String reason =
        failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
    return reason != null ? reason : "it could not be read or written to its end";
  }
}
