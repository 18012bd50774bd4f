package dev.inquest.analyzer.internal.read.scan;

import static dev.inquest.recording.internal.model.NativeMethod.PREFIX;

import dev.inquest.analyzer.internal.evidence.Frame;
import java.util.ArrayList;
import java.util.List;

/** Hides the agent from Java stacks. */
public final class JavaFrames {

  private JavaFrames() {}

  /**
   * The agent renames a native method and calls it from a wrapper with the old name. This folds the
   * two frames into one, which is what the stack would show without the agent.
   */
  public static List<Frame> foldWrappers(List<Frame> frames) {
    List<Frame> folded = new ArrayList<>(frames.size());
    String wrapper = null;
    for (Frame frame : frames) {
      String symbol = frame.symbol();
      if (symbol != null && symbol.contains(PREFIX)) {
        wrapper = symbol.replace(PREFIX, "");
        folded.add(frame.withSymbol(wrapper));
      } else {
        if (wrapper == null || !wrapper.equals(symbol)) {
          folded.add(frame);
        }
        wrapper = null;
      }
    }
    return folded;
  }
}
