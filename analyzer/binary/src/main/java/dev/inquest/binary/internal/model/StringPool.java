package dev.inquest.binary.internal.model;

import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** The NUL-terminated printable strings in a binary's read-only data. */
public final class StringPool {
  /** Linkers store a string that ends another only once, so look-ups are by suffix. */
  private final TreeSet<String> reversed = new TreeSet<>();

  public StringPool(Binary binary) {
    StringBuilder run = new StringBuilder();
    for (ByteBuffer data : binary.constantData()) {
      for (int i = 0; i < data.limit(); i++) {
        byte next = data.get(i);
        if (next >= ' ' || next == '\n' || next == '\t') {
          run.append((char) next);
          continue;
        }
        if (next == 0 && !run.isEmpty()) {
          reversed.add(run.reverse().toString());
        }
        run.setLength(0);
      }
    }
  }

  /** Whether code in the binary could point at this ASCII text as a C string. */
  public boolean contains(String text) {
    String key = reverse(text);
    String next = reversed.ceiling(key);
    return next != null && next.startsWith(key);
  }

  /** The strings that hold a fragment, shortest first. */
  public List<String> containing(String fragment) {
    String key = reverse(fragment);
    return reversed.stream()
        .filter(each -> each.contains(key))
        .map(StringPool::reverse)
        .sorted(Comparator.comparingInt(String::length))
        .toList();
  }

  private static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
