package dev.inquest.analyzer.internal.read.scan;

import dev.inquest.analyzer.internal.evidence.DataFiles;
import dev.inquest.analyzer.internal.evidence.Words;
import java.util.Objects;

/** The names of Windows exception codes, for reports that print only the number. */
public final class WindowsExceptions {
  private WindowsExceptions() {}

  /** The name, or the code in hex if it has none here. */
  public static String name(long code) {
    for (String line : DataFiles.lines(WindowsExceptions.class, "windows-exceptions.txt")) {
      if (Objects.equals(Scan.hex(line, 0), code)) {
        return line.substring(line.indexOf(' ') + 1);
      }
    }
    return Words.hex(code);
  }
}
