package dev.inquest.analyzer.internal.correlate;

import dev.inquest.analyzer.internal.evidence.TextFile;
import dev.inquest.analyzer.internal.input.Content;
import dev.inquest.analyzer.internal.input.Limits;
import dev.inquest.analyzer.internal.input.TextDecoder;
import dev.inquest.analyzer.internal.input.Unwrapper;
import dev.inquest.analyzer.internal.read.CrashReaders;
import java.io.IOException;
import java.util.List;

/** Joins the layer that unwraps files to the readers that know what a report looks like. */
public final class Texts {
  private static final Unwrapper UNWRAPPER = new Unwrapper(CrashReaders::opensReport);

  private Texts() {}

  /** A file's bare text; that of a binary file has no lines. */
  public static TextFile of(Content content) throws IOException {
    if (TextDecoder.isBinary(content.head())) {
      return new TextFile(content.source(), List.of());
    }
    return new TextFile(
        content.source(), UNWRAPPER.unwrap(TextDecoder.lines(content.bytes(Limits.TEXT_BYTES))));
  }

  /** A file without a report is an error if the user named it, and is skipped quietly otherwise. */
  public static void refuseIfNamed(Content content) throws IOException {
    if (!content.named()) {
      return;
    }
    if (content.head().length == 0) {
      throw new IOException("the file is empty");
    }
    throw new IOException(
        TextDecoder.isBinary(content.head())
            ? "a binary file, and no crash report"
            : "no crash report in it");
  }
}
