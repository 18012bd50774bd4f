package dev.inquest.agent.internal.handles;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** What a word in a name suggests. The words are in {@code vocabulary.txt}. */
enum Sense {
  ACCESSOR,
  KEEP,
  ALLOCATE,
  REALLOCATE,
  CREATE,
  COPY,
  RETAIN,
  DESTROY,
  DELETE,
  RELEASE,
  CLOSE,
  UNREF,
  END,
  GLUED,
  PLAIN,
  NOISE,
  BYTES,
  PART,
  SETTINGS,
  CLOSER,
  FIELD;

  private static final Map<String, List<String>> WORDS = load();

  /** The verb that a word is, if it is one. */
  static @Nullable Sense verb(String word) {
    for (Sense sense : values()) {
      if (sense.compareTo(END) <= 0 && sense.has(word)) {
        return sense;
      }
    }
    return null;
  }

  List<String> words() {
    return WORDS.getOrDefault(name(), List.of());
  }

  boolean has(String word) {
    return words().contains(word);
  }

  boolean hasAny(List<String> candidates) {
    for (String word : candidates) {
      if (has(word)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a text has one of the words anywhere, even inside another. */
  boolean isIn(String text) {
    for (String word : words()) {
      if (text.contains(word)) {
        return true;
      }
    }
    return false;
  }

  boolean creates() {
    return compareTo(ALLOCATE) >= 0 && compareTo(COPY) <= 0;
  }

  boolean releases() {
    return compareTo(DESTROY) >= 0 && compareTo(END) <= 0;
  }

  private static Map<String, List<String>> load() {
    Map<String, List<String>> words = new HashMap<>();
    for (String line : text().split("\n")) {
      StringTokenizer tokens = new StringTokenizer(line);
      if (!line.startsWith("#") && tokens.hasMoreTokens()) {
        String sense = tokens.nextToken().toUpperCase(Locale.ROOT);
        List<String> list = words.getOrDefault(sense, new ArrayList<>());
        while (tokens.hasMoreTokens()) {
          list.add(tokens.nextToken());
        }
        words.put(sense, list);
      }
    }
    return words;
  }

  private static String text() {
    try (InputStream in = Sense.class.getResourceAsStream("vocabulary.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
