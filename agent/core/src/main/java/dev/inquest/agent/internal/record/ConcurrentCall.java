package dev.inquest.agent.internal.record;

/** A call that another thread is inside, by the ids that the recording stores. */
public record ConcurrentCall(long thread, int method) {}
