package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.compare.CallRoutes;
import dev.inquest.analyzer.internal.bindings.model.Declaration;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call from native code through a variadic pointer, to a function with fixed parameters.
 *
 * @param pointer the expression that was called
 * @param site the function that made the call
 * @param event the recorded dispatch; null if the call was found on the dying thread's stack
 * @param running whether the callee is on the dying thread's stack
 * @param evidence the pointer's type, the callee's, and how the two are known to have met
 */
public record Dispatch(
    String pointer,
    Declaration callee,
    CallRoutes routes,
    Target target,
    Culprit site,
    @Nullable TrackedEvent event,
    boolean running,
    List<Claim> evidence) {}
