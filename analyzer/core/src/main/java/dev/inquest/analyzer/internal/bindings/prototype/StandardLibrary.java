package dev.inquest.analyzer.internal.bindings.prototype;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A library that most systems have, and that is usually stripped.
 *
 * @param id the name of its file of declarations
 * @param headers the system headers that declare its functions
 * @param linuxOnly whether its declarations differ on other systems
 */
public record StandardLibrary(String id, List<String> headers, boolean linuxOnly) {
  private static final Properties TABLE = load();

  /** The library behind a name such as {@code z} or {@code /lib/libz.so.1}, if it is standard. */
  public static @Nullable StandardLibrary named(String library) {
    String id = TABLE.getProperty("name." + LibraryNames.stem(library));
    return id == null
        ? null
        : new StandardLibrary(
            id,
            List.of(TABLE.getProperty(id + ".headers", "").split("\\s+")),
            TABLE.containsKey(id + ".linuxOnly"));
  }

  /** Its common functions, which need neither a compiler nor headers. */
  public KnownDeclarations declarations() {
    return new KnownDeclarations(id + ".decl", DataFiles.text(StandardLibrary.class, id + ".decl"));
  }

  private static Properties load() {
    Properties table = new Properties();
    try {
      table.load(new StringReader(DataFiles.text(StandardLibrary.class, "libraries.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }
}
