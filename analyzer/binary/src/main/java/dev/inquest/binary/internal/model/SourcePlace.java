package dev.inquest.binary.internal.model;

/**
 * A place in source.
 *
 * @param file the path as the compiler saw it, made absolute where the compiler said how
 * @param line counted from 1, or 0 if unknown
 */
public record SourcePlace(String file, int line) {
  public String fileName() {
    return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
  }

  @Override
  public String toString() {
    return line > 0 ? fileName() + ":" + line : fileName();
  }
}
