package dev.inquest.analyzer.internal.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the data files that ship beside a class. */
public final class DataFiles {
  private DataFiles() {}

  public static String text(Class<?> owner, String name) {
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines that are neither blank nor comments, stripped. */
  public static List<String> lines(Class<?> owner, String name) {
    List<String> lines = new ArrayList<>();
    for (String line : text(owner, name).split("\n")) {
      if (!line.isBlank() && line.charAt(0) != '#') {
        lines.add(line.strip());
      }
    }
    return lines;
  }
}
