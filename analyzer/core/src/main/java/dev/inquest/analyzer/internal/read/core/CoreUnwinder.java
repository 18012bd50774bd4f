package dev.inquest.analyzer.internal.read.core;

import dev.inquest.binary.internal.elf.CoreFile;
import dev.inquest.binary.internal.tool.Tool;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has {@code eu-stack} or {@code gdb} walk one thread of a core. Neither runs what it reads. */
public final class CoreUnwinder {
  private static final Tool EU_STACK = new Tool("eu-stack", "elfutils");
  private static final Tool GDB = new Tool("gdb", "gdb");
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final int MOST_FRAMES = 256;
  private static final Pattern FRAME = Pattern.compile("#\\w+\\s+0x(\\p{XDigit}{1,16})\\b.*");

  private CoreUnwinder() {}

  /** What to install, if neither program is there. */
  public static Optional<String> advice() {
    return EU_STACK.isInstalled() || GDB.isInstalled()
        ? Optional.empty()
        : Optional.of(
            "The core's stack may be incomplete: "
                + EU_STACK.missing()
                + ", and "
                + GDB.missing()
                + ".");
  }

  /** The thread's program counter and then its return addresses; empty if neither program can. */
  static List<Long> unwind(Path core, long thread, List<CoreFile.MappedFile> files) {
    List<Long> addresses = withEuStack(core, thread);
    return addresses.size() > 1 ? addresses : withGdb(core, files);
  }

  static List<Long> withEuStack(Path core, long thread) {
    return addresses(
        lines(
                EU_STACK,
                List.of("-q", "-n", String.valueOf(MOST_FRAMES), "--core=" + core.toAbsolutePath()))
            .dropWhile(line -> !line.equals("TID " + thread + ":"))
            .skip(1)
            .takeWhile(line -> !line.startsWith("TID")));
  }

  /** gdb selects the thread that took the signal, and finds the libraries through the program. */
  static List<Long> withGdb(Path core, List<CoreFile.MappedFile> files) {
    List<String> arguments = new ArrayList<>(List.of("-batch", "-nx"));
    arguments.addAll(List.of("-iex", "set auto-load off", "-iex", "set debuginfod enabled off"));
    // Unwinding needs no debug files, and the JVM's take gdb many seconds to read.
    arguments.addAll(List.of("-iex", "set debug-file-directory"));
    arguments.addAll(List.of("-ex", "echo FRAMES\\n"));
    arguments.addAll(
        List.of("-ex", "frame apply " + MOST_FRAMES + " -q printf \"#%lx 0x%lx\\n\", $sp, $pc"));
    arguments.add("--core=" + core.toAbsolutePath());
    // The Java heap and its archive may lie below the program.
    files.stream()
        .map(mapped -> new File(mapped.path()))
        .filter(mapped -> mapped.isAbsolute() && mapped.isFile() && mapped.canExecute())
        .findFirst()
        .ifPresent(program -> arguments.add("--se=" + program));
    // An inlined frame repeats the stack pointer and the address of the frame that holds it.
    return addresses(lines(GDB, arguments).dropWhile(line -> !line.equals("FRAMES")).distinct());
  }

  private static Stream<String> lines(Tool tool, List<String> arguments) {
    try {
      return tool.run(arguments, "", LIMIT).out().lines();
    } catch (Tool.Unavailable e) {
      // The other program, or failing that the libraries' unwind tables, take over.
      return Stream.empty();
    }
  }

  private static List<Long> addresses(Stream<String> lines) {
    return lines
        .map(FRAME::matcher)
        .filter(Matcher::matches)
        .map(frame -> Long.parseUnsignedLong(frame.group(1), 16))
        .toList();
  }
}
