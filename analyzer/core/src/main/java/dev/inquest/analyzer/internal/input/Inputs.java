package dev.inquest.analyzer.internal.input;

import dev.inquest.analyzer.internal.evidence.BadInput;
import dev.inquest.analyzer.internal.evidence.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Turns the paths that a user gives into files: folders are walked, and {@code -} is standard
 * input.
 */
public final class Inputs {
  private static final int FOLDER_DEPTH = 64;
  private static final List<String> PROGRAM_ARCHIVES = List.of(".jar", ".war", ".ear", ".jmod");

  private final List<Input> found = new ArrayList<>();
  private final Set<Object> seen = new HashSet<>();
  private final Consumer<Unreadable> problems;

  private Inputs(Consumer<Unreadable> problems) {
    this.problems = problems;
  }

  /** Each file once, however many paths or links lead to it, in the order of their names. */
  public static List<Input> list(List<Path> paths, Consumer<Unreadable> problems) {
    Inputs inputs = new Inputs(problems);
    for (Path path : paths) {
      try {
        inputs.add(path);
      } catch (IOException e) {
        problems.accept(new Unreadable(path.toString(), BadInput.reason(e)));
      }
    }
    inputs.found.sort(Comparator.comparing(Input::source));
    return inputs.found;
  }

  private void add(Path path) throws IOException {
    // An unset shell variable gives this, and Java would take it for the working directory.
    if (path.toString().isEmpty()) {
      problems.accept(new Unreadable("''", "an empty path"));
      return;
    }
    if (path.toString().equals("-")) {
      found.add(Input.of("standard input", Content.readAll(System.in, Limits.HELD_BYTES)));
      return;
    }
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (attributes.isDirectory()) {
      Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), FOLDER_DEPTH, new Walk());
    } else if (attributes.isRegularFile()) {
      addFile(path, attributes, true);
    } else {
      // A pipe, as from process substitution, can be read only once.
      try (InputStream pipe = Files.newInputStream(path)) {
        found.add(Input.of(path.toString(), Content.readAll(pipe, Limits.TEXT_BYTES)));
      }
    }
  }

  private void addFile(Path path, BasicFileAttributes attributes, boolean named) {
    if (seen.add(
        Objects.requireNonNullElse(attributes.fileKey(), path.toAbsolutePath().normalize()))) {
      found.add(
          new Input(
              path.toString(), named, attributes.size(), path, () -> Files.newInputStream(path)));
    }
  }

  /** Jars are zips, but searching a build folder's jars for crash logs would only waste time. */
  static boolean isProgramArchive(String name) {
    return PROGRAM_ARCHIVES.stream().anyMatch(name::endsWith);
  }

  private final class Walk extends SimpleFileVisitor<Path> {
    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isDirectory()) {
        problems.accept(
            new Unreadable(file.toString(), "more than " + FOLDER_DEPTH + " folders deep"));
      } else if (attributes.isRegularFile() && !isProgramArchive(file.toString())) {
        addFile(file, attributes, false);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) {
      if (!(failure instanceof FileSystemLoopException)) {
        problems.accept(new Unreadable(file.toString(), BadInput.reason(failure)));
      }
      return FileVisitResult.CONTINUE;
    }
  }
}
