package dev.inquest.analyzer.internal.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a command that {@code inquest run} started came to an end.
 *
 * @param identity its pid is the command's, which is a JVM's only if no wrapper stood between
 * @param status the exit status; a death by signal is 128 plus the signal's number
 * @param outOfMemoryKills how many processes of the cgroup the kernel killed for want of memory
 *     while the command ran; null where the cgroup does not show it
 * @param standardError the last lines that the command and its children wrote there
 */
public record RunOutcome(
    String source,
    Identity identity,
    Cited<Integer> status,
    @Nullable Cited<Long> outOfMemoryKills,
    List<Cited<String>> standardError)
    implements Artifact {}
