package dev.inquest.agent.internal.binding;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** Finds a call's format string, and strips it of everything but its conversions. */
public final class Formats {
  private static final int MOST_CHARACTERS = 256;
  private static final String FLAGS = "0123456789$#-+ '.*";
  private static final String LENGTHS = "hlLqjzt";
  private static final String CONVERSIONS = "diouxXeEfFgGaAcCsSpnmQw[";

  /** SQLite reads {@code %q} and {@code %z} as whole conversions. */
  private static final String AFTER_ANY_LENGTH = "diouxXn";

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
      int length = skip(format, at + 1, FLAGS);
      int end = skip(format, length, LENGTHS);
      char letter = end < format.length() ? format.charAt(end) : '\0';
      boolean ambiguous = end > length && "qz".indexOf(format.charAt(length)) >= 0;
      if (letter != '%' || end > at + 1) {
        String letters = ambiguous ? AFTER_ANY_LENGTH : CONVERSIONS;
        if (letters.indexOf(letter) < 0 || found.length() + end - at > MOST_CHARACTERS) {
          return found.append("%?").toString();
        }
        found.append(format, at, end + 1);
      }
      at = format.indexOf('%', end + 1);
    }
    return found.toString();
  }

  private static int skip(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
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
