package dev.inquest.analyzer.internal.evidence;

import java.util.List;

/** A file's text, free of archives, encodings and line prefixes, with its lines where they were. */
public record TextFile(String source, List<String> lines) {
  /** Cites the line with this index, counted from 0. */
  public Citation cite(int index) {
    return new Citation(source, index + 1);
  }
}
