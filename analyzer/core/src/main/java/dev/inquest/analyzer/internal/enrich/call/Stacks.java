package dev.inquest.analyzer.internal.enrich.call;

import dev.inquest.analyzer.internal.evidence.Citation;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.recording.internal.model.StackFrame;
import java.util.List;

/** Turns recorded stacks into the frames that crash logs have too. */
public final class Stacks {
  private Stacks() {}

  public static List<Frame> frames(List<StackFrame> stack, Citation at) {
    return stack.stream().map(frame -> frame(frame, at)).toList();
  }

  private static Frame frame(StackFrame frame, Citation at) {
    String symbol = frame.className() + "." + frame.method();
    return new Frame(
        Frame.Kind.JAVA,
        null,
        null,
        null,
        symbol,
        frame.file(),
        frame.line(),
        Frame.Trust.REPORTED,
        at);
  }
}
