package dev.inquest.agent.internal.binding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** Finds a call's format string, and strips it of everything but its conversions. */
public final class Formats {
  private static final int MOST_CHARACTERS = 256;
  private static final String MODIFIERS = "0123456789$#-+ '.*hlLqjzt";
  private static final String CONVERSIONS = "diouxXeEfFgGaAcCsSpnmQw[";
  private static final Properties KNOWN = load();

  private Formats() {}

  /**
   * The index of the parameter that may hold a format, or -1. By C's custom it is the last fixed
   * parameter of a variadic function; a binding that hides the ellipsis needs a known name.
   */
  public static int parameter(String symbol, int firstVariadic) {
    String known = KNOWN.getProperty(symbol);
    return known != null ? Integer.parseInt(known) : Math.max(firstVariadic - 1, -1);
  }

  /**
   * {@code "order %d for %-8s"} gives {@code "%d%-8s"}. A conversion that C does not define ends
   * the list with {@code %?}, since the arguments that it takes are unknown.
   */
  public static String conversions(String format) {
    int at = format.indexOf('%');
    if (at < 0) {
      return "";
    }
    StringBuilder found = new StringBuilder();
    while (at >= 0) {
      int end = at + 1;
      while (end < format.length() && MODIFIERS.indexOf(format.charAt(end)) >= 0) {
        end++;
      }
      char letter = end < format.length() ? format.charAt(end) : '\0';
      if (letter != '%') {
        if (CONVERSIONS.indexOf(letter) < 0 || found.length() + end - at > MOST_CHARACTERS) {
          return found.append("%?").toString();
        }
        found.append(format, at, end + 1);
      }
      at = format.indexOf('%', end + 1);
    }
    return found.toString();
  }

  private static Properties load() {
    try (InputStream in = Formats.class.getResourceAsStream("formats.properties")) {
      Properties known = new Properties();
      known.load(Objects.requireNonNull(in));
      return known;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
