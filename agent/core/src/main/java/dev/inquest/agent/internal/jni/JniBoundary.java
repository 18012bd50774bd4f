package dev.inquest.agent.internal.jni;

import dev.inquest.agent.internal.feature.Agent;
import dev.inquest.agent.internal.feature.Feature;

/** Records the calls of every native method outside the JDK. */
public final class JniBoundary implements Feature {
  @Override
  public void install(Agent agent) {
    agent.patcher().add(new JniPatch(agent.recorder().methods()));
  }
}
