package dev.inquest.analyzer.internal.render;

import dev.inquest.analyzer.internal.finding.Exhibit;
import java.util.List;

/** One part of a document. */
public sealed interface Block {
  /** Level 1 starts a report or a bug; level 2 is a part of one. */
  record Heading(int level, String text) implements Block {}

  /** The sentence that a reader must not miss. */
  record Verdict(Tone tone, String label, String text) implements Block {}

  /** Whether a verdict is bad news, a doubt or good news. */
  enum Tone {
    BAD,
    UNSURE,
    GOOD
  }

  record Paragraph(String text) implements Block {}

  record Fields(List<Field> fields) implements Block {}

  record Field(String name, String value) {}

  record Bullets(List<Bullet> items) implements Block {}

  /** A point, with the place that supports it or an empty string. */
  record Bullet(String text, String source) {}

  /** A table, stack or chart. Pages let the reader search a long table. */
  record Shown(Exhibit exhibit) implements Block {}

  /** A value byte by byte, in memory order, with the characters that the bytes spell. */
  record Bytes(long value, int size) implements Block {}

  /** Recorded events, oldest first. Pages draw a lane per thread. */
  record Timeline(List<Moment> moments) implements Block {}

  /** An event; a marked one belongs to the fatal call or to the life of its handle. */
  record Moment(String time, String thread, String text, boolean marked) {}

  /**
   * Detail for pages, and for text only on request, so that a report fits one screen.
   *
   * @param unfolded whether a page shows it from the start
   */
  record Detail(String title, List<Block> blocks, boolean unfolded) implements Block {
    public Detail(String title, List<Block> blocks) {
      this(title, blocks, false);
    }
  }
}
