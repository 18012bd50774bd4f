package dev.inquest.analyzer.internal.evidence;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A mistake in what the user gave. The message names the file or option and the cause. */
public final class BadInput extends RuntimeException {
  public BadInput(String message) {
    super(message);
  }

  public BadInput(Object file, IOException cause) {
    super(file + ": " + reason(cause), cause);
  }

  /** Why an operation on a file failed, without the exception's class or the file's name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException onFile ? onFile.getReason() : failure.getMessage();
    return reason != null ? reason : "it could not be read or written to its end";
  }
}
