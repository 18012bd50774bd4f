package dev.inquest.profiles.internal;

import org.jspecify.annotations.Nullable;

/**
 * The calls that a rule is about: {@code name} or {@code package.Class#name}, where {@code *}
 * stands for any run of characters.
 *
 * @param type the declaring class, or null for any
 * @param name the native method of a JNI call; the C function of a JNA or FFM call
 */
public record CallPattern(@Nullable String type, String name) {
  public boolean matches(String declaringClass, String method) {
    return glob(name, method) && (type == null || glob(type, declaringClass));
  }

  /** Backtracks to the last star only, so no pattern takes more than quadratic time. */
  static boolean glob(String pattern, String text) {
    int p = 0;
    int t = 0;
    int star = -1;
    int resume = 0;
    while (t < text.length()) {
      if (p < pattern.length() && pattern.charAt(p) == '*') {
        star = p++;
        resume = t;
      } else if (p < pattern.length() && pattern.charAt(p) == text.charAt(t)) {
        p++;
        t++;
      } else if (star >= 0) {
        p = star + 1;
        t = ++resume;
      } else {
        return false;
      }
    }
    while (p < pattern.length() && pattern.charAt(p) == '*') {
      p++;
    }
    return p == pattern.length();
  }

  @Override
  public String toString() {
    return type == null ? name : String.join("#", type, name);
  }
}
