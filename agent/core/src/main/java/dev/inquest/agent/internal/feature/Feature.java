package dev.inquest.agent.internal.feature;

import java.io.IOException;

/**
 * A part of the agent, such as one boundary. Features are installed before the application's main
 * class loads, so they avoid lambdas, streams and regular expressions, and put off what they can.
 */
public interface Feature {

  /**
   * Adds the feature's regions, patches and observers. If it throws, the agent says so in one line
   * and goes on without the feature.
   */
  void install(Agent agent) throws IOException;
}
