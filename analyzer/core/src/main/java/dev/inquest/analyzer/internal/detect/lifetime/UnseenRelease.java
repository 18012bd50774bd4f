package dev.inquest.analyzer.internal.detect.lifetime;

import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.model.Kind;
import dev.inquest.recording.internal.model.NativeMethod;
import dev.inquest.recording.internal.resources.Resource;
import dev.inquest.recording.internal.resources.ResourceKind;
import dev.inquest.recording.internal.resources.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds a release that the agent did not take for one. The fault shows that a handle's memory is
 * free, and of the calls that were given the handle, one did nothing else that could be of use.
 */
final class UnseenRelease {
  private static final long PAGE = 4096;

  private UnseenRelease() {}

  static List<StaleUse> find(Scene scene) {
    Call call = scene.call();
    if (call == null) {
      return List.of();
    }
    List<StaleUse> uses = new ArrayList<>();
    for (long address : Scene.addresses(call)) {
      Resource handle = scene.resources().at(address, call.time());
      Claim freed =
          handle != null && handle.isLive() && handle.kind() == ResourceKind.HANDLE
              ? signOfRelease(scene, handle)
              : null;
      List<Call> suspects =
          handle == null || freed == null ? List.of() : suspects(scene, handle, call);
      if (handle != null && freed != null && !suspects.isEmpty()) {
        uses.add(use(scene, call, handle, suspects, freed));
      }
    }
    return uses;
  }

  private static @Nullable Claim signOfRelease(Scene scene, Resource handle) {
    Fault fault = scene.fault();
    Long address =
        fault == null || fault.addressClass() != AddressClass.UNMAPPED ? null : fault.address();
    return address != null && address / PAGE == handle.address() / PAGE
        ? new Claim("Its memory is no longer mapped.", scene.deathAt())
        : scene.freeListLink(handle);
  }

  /** The calls that took only the handle, and are the one call of their method on it. */
  private static List<Call> suspects(Scene scene, Resource handle, Call fatal) {
    List<Call> calls =
        scene.returnedCallsWith(handle.address()).stream()
            .filter(call -> call.time() >= handle.began())
            .toList();
    Map<NativeMethod, Long> counts =
        calls.stream().collect(Collectors.groupingBy(Call::method, Collectors.counting()));
    return calls.stream()
        .filter(call -> call.arguments().size() == 1 && !call.method().equals(fatal.method()))
        .filter(
            call ->
                call.method().result() == Kind.VOID && counts.getOrDefault(call.method(), 0L) == 1)
        .toList();
  }

  private static StaleUse use(
      Scene scene, Call call, Resource handle, List<Call> suspects, Claim freed) {
    Call last = suspects.get(suspects.size() - 1);
    Step release = new Step(last.time(), last.thread(), last.method(), last.stack(), false);
    List<Claim> link =
        List.of(
            new Claim(Telling.fatalCall(scene, call, handle.address()), scene.at()),
            freed,
            new Claim(
                "%s is not named like a release, but it is the last call that took only the handle and returned nothing."
                    .formatted(last.method().name()),
                scene.at()));
    return new StaleUse(
        new Ended(handle, release),
        StaleUse.Route.UNSEEN_RELEASE,
        suspects.size() == 1 ? Confidence.LIKELY : Confidence.POSSIBLE,
        "it was then passed to " + Telling.fatalApi(scene, call),
        link);
  }
}
