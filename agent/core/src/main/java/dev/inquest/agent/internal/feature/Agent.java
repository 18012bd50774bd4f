package dev.inquest.agent.internal.feature;

import dev.inquest.agent.internal.options.AgentOptions;
import dev.inquest.agent.internal.patch.Patcher;
import dev.inquest.agent.internal.record.Recorder;
import java.lang.instrument.Instrumentation;

/** What a feature is given at start-up. */
public record Agent(
    AgentOptions options, Recorder recorder, Patcher patcher, Instrumentation instrumentation) {}
