package dev.inquest.acceptance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What tests ask of a folder. */
public final class Folders {
  private Folders() {}

  /** Its entries, in the order of their names. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  /** The one file whose name matches. */
  public static Path only(Path folder, String pattern) throws IOException {
    List<Path> found =
        list(folder).stream()
            .filter(file -> file.getFileName().toString().matches(pattern))
            .toList();
    assertThat(found).as(pattern).hasSize(1);
    return found.get(0);
  }

  /** The text of each file, by its name. */
  public static Map<String, String> texts(Path folder) throws IOException {
    Map<String, String> texts = new HashMap<>();
    for (Path file : list(folder)) {
      texts.put(file.getFileName().toString(), Files.readString(file));
    }
    return texts;
  }
}
