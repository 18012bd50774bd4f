package dev.inquest.profiles.internal;

/** A profile that cannot be used. The message names the file, the line and the mistake. */
public final class ProfileException extends Exception {
  private final int line;

  ProfileException(String source, int line, String mistake) {
    super(source + (line > 0 ? ":" + line : "") + ": " + mistake);
    this.line = line;
  }

  /** Counted from 1, or 0 when the whole file is at fault. */
  public int line() {
    return line;
  }
}
