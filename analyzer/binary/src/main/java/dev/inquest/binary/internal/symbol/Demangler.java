package dev.inquest.binary.internal.symbol;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the qualified name out of an Itanium C++ or legacy Rust symbol. Parameters are dropped and
 * template arguments become {@code <>}, which keeps a frame on one line. It needs no program, so
 * reports are the same on every machine.
 */
public final class Demangler {
  private static final int MOST_DEPTH = 64;
  private static final int LONGEST_IN_FULL = 90;
  private static final Pattern RUST_HASH = Pattern.compile("::h[0-9a-f]{16}$");
  private static final Pattern CLONE_SUFFIX =
      Pattern.compile("(\\.(cold|isra|constprop|part|lto_priv|llvm|localalias)(\\.\\d+)*)+$");
  private static final Map<String, String> WORDS = readWords();

  private final String text;
  private int at = 2;
  private int depth;

  private Demangler(String text) {
    this.text = text;
  }

  /** The name in a symbol; the symbol itself if it is plain, or mangled in a way not known here. */
  public static String name(String symbol) {
    String bare = symbol.indexOf('.') < 0 ? symbol : CLONE_SUFFIX.matcher(symbol).replaceFirst("");
    String mangled = bare.startsWith("__Z") ? bare.substring(1) : bare;
    if (!mangled.startsWith("_Z")) {
      return bare;
    }
    try {
      String name = new Demangler(mangled).encoding();
      Matcher hash = RUST_HASH.matcher(name);
      return hash.find() ? unescapeRust(hash.replaceFirst("")) : name;
    } catch (IllegalArgumentException e) {
      return symbol;
    }
  }

  /** The name of a type, as {@code typeid} spells it: {@code St16invalid_argument}. */
  public static String type(String mangled) {
    String name = name("_Z" + mangled);
    return name.equals("_Z" + mangled) ? WORDS.getOrDefault("type." + mangled, mangled) : name;
  }

  /** A name from debug information, without its template arguments if it is long with them. */
  public static String brief(String name) {
    if (name.length() <= LONGEST_IN_FULL) {
      return name;
    }
    StringBuilder brief = new StringBuilder();
    int open = 0;
    for (char c : name.toCharArray()) {
      open -= c == '>' ? 1 : 0;
      if (open == 0) {
        brief.append(c);
      }
      open += c == '<' ? 1 : 0;
    }
    // The brackets of an operator do not pair up.
    return open == 0 ? brief.toString() : name;
  }

  private String encoding() {
    if (take("Th") || take("Tv")) {
      while (peek() == '_' || peek() == 'n' || isDigit(peek())) {
        at++;
      }
      return "thunk to " + name();
    }
    take("GTt");
    String special = peek() == 'T' || peek() == 'G' ? word() + " " : "";
    return special + name();
  }

  private String name() {
    require(++depth <= MOST_DEPTH);
    if (take("Z")) {
      String function = name();
      skipToEnd();
      return function + "::" + name();
    }
    boolean nested = take("N");
    while (nested && "rVKRO".indexOf(peek()) >= 0) {
      at++;
    }
    List<String> parts = new ArrayList<>();
    if (take("St")) {
      parts.add("std");
    }
    do {
      parts.add(part(parts) + templateArguments(nested));
    } while (nested && !take("E"));
    return String.join("::", parts);
  }

  private String part(List<String> scopes) {
    take("M");
    take("L");
    String part;
    if (isDigit(peek())) {
      part = identifier();
    } else if ((peek() == 'C' || peek() == 'D') && !scopes.isEmpty()) {
      String owner = scopes.get(scopes.size() - 1).replace("std::", "").replace("<>", "");
      part = (next() == 'D' ? "~" : "") + owner;
      require(isDigit(next()));
    } else if (take("Ul")) {
      skipToEnd();
      skipPast('_');
      part = "{lambda}";
    } else if (take("Ut")) {
      skipPast('_');
      part = "{unnamed}";
    } else {
      part = word();
    }
    while (take("B")) {
      identifier();
    }
    return part.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : part;
  }

  private String templateArguments(boolean moreFollows) {
    if (!take("I")) {
      return "";
    }
    if (moreFollows || depth > 1) {
      skipToEnd();
    }
    return "<>";
  }

  /** Skips types up to the {@code E} that closes the current list. */
  private void skipToEnd() {
    for (int open = 1; open > 0; ) {
      if (isDigit(peek())) {
        identifier();
        continue;
      }
      switch (next()) {
        case 'E' -> open--;
        case 'I', 'J', 'N', 'F', 'Z' -> open++;
        case 'L' -> open += skipLiteral();
        case 'S' -> skipSubstitution();
        case 'T', 'A' -> skipPast('_');
        case 'C' -> at += isDigit(peek()) ? 1 : 0;
        case 'D' -> require("tTv".indexOf(next()) < 0);
        case 'U' -> open += skipUnnamed();
        case 'X' -> require(false);
        default -> {}
      }
    }
  }

  /** The digits in a literal are a value, not the length of a name. Returns the lists left open. */
  private int skipLiteral() {
    if (take("_Z")) {
      return 1;
    }
    require(++depth <= MOST_DEPTH);
    if (isDigit(peek())) {
      identifier();
    } else if (take("N")) {
      skipToEnd();
    } else if (take("St")) {
      identifier();
    }
    depth--;
    skipPast('E');
    return 0;
  }

  private int skipUnnamed() {
    if (take("l")) {
      require(++depth <= MOST_DEPTH);
      skipToEnd();
      depth--;
    }
    skipPast('_');
    return 0;
  }

  private void skipSubstitution() {
    if (Character.isLowerCase(peek())) {
      at++;
    } else {
      skipPast('_');
    }
  }

  private String identifier() {
    int length = 0;
    while (isDigit(peek())) {
      length = length * 10 + next() - '0';
      require(length <= text.length() - at);
    }
    at += length;
    return text.substring(at - length, at);
  }

  private String word() {
    String word = WORDS.get("" + next() + next());
    if (word == null) {
      throw new IllegalArgumentException(text);
    }
    return word;
  }

  private void skipPast(char end) {
    at = text.indexOf(end, at) + 1;
    require(at > 0);
  }

  private boolean take(String prefix) {
    boolean found = text.startsWith(prefix, at);
    at += found ? prefix.length() : 0;
    return found;
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : 0;
  }

  private char next() {
    require(at < text.length());
    return text.charAt(at++);
  }

  private void require(boolean understood) {
    if (!understood) {
      throw new IllegalArgumentException(text);
    }
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static String unescapeRust(String name) {
    String plain = name.replace("..", "::").replaceAll("(^|::)_\\$", "$1\\$");
    for (Map.Entry<String, String> word : WORDS.entrySet()) {
      if (word.getKey().startsWith("$")) {
        plain = plain.replace(word.getKey(), word.getValue());
      }
    }
    return plain;
  }

  private static Map<String, String> readWords() {
    Properties words = new Properties();
    try (InputStream in = Demangler.class.getResourceAsStream("mangling.properties")) {
      words.load(Objects.requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> map = new HashMap<>();
    words.stringPropertyNames().forEach(key -> map.put(key, words.getProperty(key)));
    return map;
  }
}
