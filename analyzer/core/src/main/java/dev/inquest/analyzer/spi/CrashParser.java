package dev.inquest.analyzer.spi;

import java.util.List;

/**
 * A reader of a report format of your own, found through {@link java.util.ServiceLoader}. It is
 * offered each text in which the built-in readers find nothing, from several threads at once.
 */
public interface CrashParser {
  /**
   * The crashes in a text; none if it is not of this format.
   *
   * @param source the file's name, to cite
   * @param lines its text, out of any archive and decoded
   */
  List<Crash> parse(String source, List<String> lines);
}
