package dev.inquest.analyzer.internal.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Passes a command's standard error on as it comes, and keeps the end of it. */
final class ErrorRelay {
  private static final int KEPT_BYTES = 32 * 1024;

  /** A daemon that the command left behind may hold the pipe open for ever. */
  private static final long QUIET_MILLIS = 500;

  private static final int MOST_QUIET_WAITS = 20;

  private final InputStream from;
  private final PrintStream to;
  private final BannerFilter filter;
  private final byte[] tail = new byte[KEPT_BYTES];
  private final Thread pump = new Thread(this::pump, "inquest-stderr");
  private long length;
  private volatile boolean waiting;

  private ErrorRelay(InputStream from, OutputStream to, ToolOptions options) {
    this.from = from;
    // A PrintStream swallows errors, so a closed terminal does not block the command on its pipe.
    this.to = new PrintStream(to, false, StandardCharsets.UTF_8);
    filter = new BannerFilter(options);
  }

  static ErrorRelay start(InputStream from, OutputStream to, ToolOptions options) {
    ErrorRelay relay = new ErrorRelay(from, to, options);
    relay.pump.setDaemon(true);
    relay.pump.start();
    return relay;
  }

  /** Passes on what is left in the pipe, and returns the last whole lines. */
  String finish() throws InterruptedException {
    for (int i = 0; i < MOST_QUIET_WAITS && pump.isAlive(); i++) {
      long before = length();
      pump.join(QUIET_MILLIS);
      if (waiting && before == length()) {
        break;
      }
    }
    return text();
  }

  void say(String line) {
    to.println(line);
    to.flush();
  }

  private void pump() {
    byte[] buffer = new byte[8192];
    for (int count = read(buffer); count >= 0; count = read(buffer)) {
      pass(filter.filter(buffer, count));
    }
    pass(filter.rest());
  }

  private int read(byte[] buffer) {
    waiting = true;
    try {
      return from.read(buffer);
    } catch (IOException closed) {
      return -1;
    } finally {
      waiting = false;
    }
  }

  private void pass(byte[] bytes) {
    keep(bytes);
    to.write(bytes, 0, bytes.length);
    to.flush();
  }

  private synchronized void keep(byte[] bytes) {
    for (byte b : bytes) {
      tail[(int) (length++ % KEPT_BYTES)] = b;
    }
  }

  private synchronized long length() {
    return length;
  }

  private synchronized String text() {
    byte[] kept = new byte[(int) Math.min(length, KEPT_BYTES)];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = tail[(int) ((length - kept.length + i) % KEPT_BYTES)];
    }
    // A NUL would make the outcome look like a binary file.
    String text = new String(kept, StandardCharsets.UTF_8).replace('\0', '\uFFFD');
    int cutLine = length > KEPT_BYTES ? text.indexOf('\n') + 1 : 0;
    return cutLine < text.length() ? text.substring(cutLine) : text;
  }
}
