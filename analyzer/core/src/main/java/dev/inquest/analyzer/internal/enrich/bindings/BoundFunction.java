package dev.inquest.analyzer.internal.enrich.bindings;

import dev.inquest.analyzer.internal.bindings.compare.Comparison;
import dev.inquest.analyzer.internal.bindings.compare.Mismatch;
import dev.inquest.analyzer.internal.bindings.model.JavaBinding;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.model.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One binding of the process.
 *
 * @param method the method under which its calls were recorded
 * @param comparison null if the C function's prototype was not found
 */
public record BoundFunction(
    NativeMethod method, JavaBinding binding, @Nullable Comparison comparison) {

  public List<Mismatch> mismatches() {
    return comparison == null ? List.of() : comparison.mismatches();
  }

  /** What a call passed at a mismatch's position, or returned; null if that was not recorded. */
  public @Nullable Value valueAt(int position, Call call) {
    int index = position - binding.hiddenParameters();
    if (position == Mismatch.RESULT) {
      return call.result();
    }
    return index >= 0 && index < call.arguments().size() ? call.arguments().get(index) : null;
  }
}
