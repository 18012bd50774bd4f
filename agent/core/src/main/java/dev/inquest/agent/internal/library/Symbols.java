package dev.inquest.agent.internal.library;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The names under which addresses were looked up. FFM links a function by its address alone. */
public final class Symbols {
  private static final int MOST = 16 * 1024;
  private static final Symbol UNKNOWN = new Symbol("", "");

  private final Map<Long, Symbol> byAddress = new ConcurrentHashMap<>();

  /** A function's name and library, each empty if unknown. */
  public record Symbol(String name, String library) {}

  /** Linking follows its lookup closely, so old names may all be forgotten at once. */
  void add(long address, String name, String library) {
    if (address == 0 || name.startsWith("Java_")) {
      return;
    }
    if (byAddress.size() >= MOST) {
      byAddress.clear();
    }
    byAddress.put(address, new Symbol(name, library));
  }

  public Symbol at(long address) {
    return byAddress.getOrDefault(address, UNKNOWN);
  }
}
