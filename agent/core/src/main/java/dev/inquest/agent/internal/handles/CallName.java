package dev.inquest.agent.internal.handles;

import dev.inquest.recording.internal.model.NativeMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The name of a native call, read as a verb and its nouns.
 *
 * @param verb null if no word is a known verb
 * @param nouns the other words in lower case, without those that say nothing
 */
record CallName(@Nullable Sense verb, List<String> nouns) {
  /** Java names lead with their verb; C names end with it, unless an accessor comes first. */
  static CallName of(String name) {
    boolean lastVerbWins = name.indexOf('_') > 0;
    List<String> words = new ArrayList<>();
    for (String word : words(name)) {
      unglue(word, words);
    }
    int chosen = -1;
    Sense verb = null;
    for (int i = 0; i < words.size(); i++) {
      Sense sense = Sense.verb(words.get(i));
      boolean settled =
          verb != null
              && (!lastVerbWins || Sense.ACCESSOR == verb || words.get(chosen).equals("set"));
      if (sense != null && !settled) {
        verb = sense;
        chosen = i;
      }
    }
    List<String> nouns = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      if (i != chosen && !Sense.NOISE.has(words.get(i))) {
        nouns.add(words.get(i));
      }
    }
    return new CallName(verb, nouns);
  }

  /** Splits at capitals, digits and punctuation. */
  static List<String> words(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
      if (!letter || (i > start && startsWord(name, i))) {
        if (i > start) {
          words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
        }
        start = letter ? i : i + 1;
      }
    }
    return words;
  }

  /** The class without its package, and the method: where the type of what it makes is named. */
  static String subjectOf(NativeMethod method) {
    String type = method.declaringClass();
    return type.substring(type.lastIndexOf('.') + 1) + "." + method.name();
  }

  boolean allocates() {
    return verb == Sense.ALLOCATE || verb == Sense.REALLOCATE;
  }

  /** Whether every noun is in a creator's name, as "snapshot" is in {@code getSnapshot}. */
  boolean isAbout(NativeMethod creator) {
    String subject = subjectOf(creator).toLowerCase(Locale.ROOT);
    for (String noun : nouns) {
      if (!subject.contains(noun)) {
        return false;
      }
    }
    return true;
  }

  private static boolean startsWord(String name, int at) {
    boolean beforeLower = at + 1 < name.length() && Character.isLowerCase(name.charAt(at + 1));
    return Character.isUpperCase(name.charAt(at))
        && (Character.isLowerCase(name.charAt(at - 1)) || beforeLower);
  }

  private static void unglue(String word, List<String> words) {
    if (Sense.verb(word) == null && !Sense.PLAIN.has(word)) {
      for (String verb : Sense.GLUED.words()) {
        if (word.endsWith(verb)) {
          words.add(word.substring(0, word.length() - verb.length()));
          words.add(verb);
          return;
        }
        if (word.startsWith(verb)) {
          words.add(verb);
          words.add(word.substring(verb.length()));
          return;
        }
      }
    }
    words.add(word);
  }
}
