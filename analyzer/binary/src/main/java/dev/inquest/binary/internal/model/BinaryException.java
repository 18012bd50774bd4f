package dev.inquest.binary.internal.model;

/**
 * A binary that cannot be read. Binaries are parsed lazily, so any query may throw it. The message
 * names the file and the cause, in words for the user.
 */
public final class BinaryException extends RuntimeException {
  private final String source;
  private final String reason;

  public BinaryException(String source, String reason) {
    super(source + ": " + reason);
    this.source = source;
    this.reason = reason;
  }

  public static BinaryException damaged(String source, String detail) {
    return new BinaryException(source, "truncated or damaged (" + detail + ")");
  }

  public String source() {
    return source;
  }

  public String reason() {
    return reason;
  }
}
