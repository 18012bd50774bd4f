package dev.inquest.analyzer.internal.detect.argument;

import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Death;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.resources.ResourceKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A call wrote past a block and came back. The allocator keeps its books just there, so the process
 * dies later, in an innocent {@code malloc} or {@code free}.
 */
final class EarlierOverrun extends SceneDetector {
  private static final Pattern HEAP_COMPLAINT =
      Pattern.compile(
          "malloc|free\\(\\)|realloc|munmap_chunk|corrupt|invalid (next )?size|heap",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern ALLOCATOR =
      Pattern.compile("libc\\.so.*|libc-.*|ld-musl.*|libsystem_malloc.*|ntdll.*|.*malloc.*");

  /** These take a size beside a block without touching that much of it. */
  private static final Pattern MANAGES_MEMORY =
      Pattern.compile("(?i).*(alloc|free|map|resize|grow|reserve|release|destroy).*");

  @Override
  List<Finding> detect(Scene scene) {
    Claim damage = heapDamage(scene);
    List<Finding> certain = new ArrayList<>();
    Excess suspected = null;
    for (Call call : scene.recording().calls()) {
      if (call.outcome() != Call.Outcome.RETURNED
          || MANAGES_MEMORY.matcher(call.method().name()).matches()) {
        continue;
      }
      Excess known = Excess.known(scene, call);
      if (known != null && known.written() && (damage != null || isWhole(known.block()))) {
        certain.add(finding(scene, known, damage));
      } else if (damage != null && suspected == null) {
        suspected = Excess.isKnown(call) ? known : Excess.customary(scene, call);
      }
    }
    return certain.isEmpty() && suspected != null
        ? List.of(finding(scene, suspected, damage))
        : certain;
  }

  /** A slice may be overrun into the rest of its allocation with no harm done. */
  private static boolean isWhole(Block block) {
    return block.start() == 0 || block.resource() != null;
  }

  private static @Nullable Claim heapDamage(Scene scene) {
    Death death = scene.investigation().death();
    if (death == null) {
      return null;
    }
    String detail = Objects.requireNonNullElse(death.detail(), "");
    if (scene.diedOf("SIGABRT")
        && HEAP_COMPLAINT.matcher(detail).find()
        && !detail.contains("double free detected")) {
      return new Claim("The allocator later found its heap damaged: " + detail, death.at());
    }
    String module = Objects.requireNonNullElse(death.module(), "");
    if (scene.diedOfBadAccess()
        && ALLOCATOR.matcher(module).matches()
        && !followedItsArgument(scene)) {
      return new Claim(
          "The process later faulted in " + module + ", the allocator's home.", death.at());
    }
    return null;
  }

  /** The C library also faults on what it is handed, and that is no sign of a damaged heap. */
  private static boolean followedItsArgument(Scene scene) {
    Call call = scene.call();
    Long pointer = scene.pointer();
    return call != null
        && pointer != null
        && !call.method().name().matches(".*(alloc|free).*")
        && call.arguments().stream().anyMatch(value -> value.bits() == pointer);
  }

  private static Finding finding(Scene scene, Excess excess, @Nullable Claim damage) {
    boolean sure = excess.written() || damage == null || scene.diedOf("SIGABRT");
    Block block = excess.block();
    Finding.Builder finding =
        Finding.of(
                BufferOverrun.KIND,
                sure ? Confidence.LIKELY : Confidence.POSSIBLE,
                damage == null ? Link.NONE : Link.ORIGIN)
            .culprit(excess.culprit(scene))
            .because("The call " + excess.call().display() + " came back.", scene.at())
            .because(List.of(block.origin(scene)));
    if (damage != null) {
      finding.because(List.of(damage));
    }
    if (block.resource() != null && block.resource().kind() == ResourceKind.JNA_MEMORY) {
      finding.next(BufferOverrun.GUARD_PAGES);
    }
    scene.show(finding, "Allocated", block.created());
    scene.show(finding, "Overrun", scene.stack(excess.call()));
    return finding.conclude(
        excess.describe() + ", and wrote over what lay behind it.", BufferOverrun.FIX);
  }
}
