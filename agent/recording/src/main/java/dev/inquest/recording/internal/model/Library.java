package dev.inquest.recording.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A native library that was mapped into the process. It may have been unloaded since.
 *
 * @param buildId the GNU build id in lower-case hex
 * @param start its lowest address, or 0 if unknown
 * @param end the address after its highest, or 0 if unknown
 * @param time when the agent first saw it, in nanoseconds since the recording began
 */
public record Library(String path, @Nullable String buildId, long start, long end, long time) {}
