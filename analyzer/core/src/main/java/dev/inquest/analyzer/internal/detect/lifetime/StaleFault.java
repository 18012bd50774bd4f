package dev.inquest.analyzer.internal.detect.lifetime;

import dev.inquest.analyzer.internal.detect.lifetime.StaleUse.Route;
import dev.inquest.analyzer.internal.enrich.call.ApplicationFrames;
import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.Cited;
import dev.inquest.analyzer.internal.evidence.Claim;
import dev.inquest.analyzer.internal.evidence.CrashLog;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Frame;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.recording.internal.model.Call;
import dev.inquest.recording.internal.resources.Resource;
import dev.inquest.recording.internal.resources.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds released memory from the state of the processor: the fault address, or a register. */
final class StaleFault {
  /** An access this close behind a live block may have run off its end. */
  private static final long OVERRUN_REACH = 64 * 1024;

  private StaleFault() {}

  static List<StaleUse> find(Scene scene) {
    Fault fault = scene.fault();
    if (fault == null || fault.addressClass() == AddressClass.MAPPED_FILE_PAST_END) {
      return List.of();
    }
    Long address = fault.address() != null ? fault.address() : fault.reportedAddress();
    Ended touched = address == null ? null : latestAround(scene, address);
    if (touched == null && fault.pointer() != null) {
      address = fault.pointer();
      touched = latestAround(scene, address);
    }
    if (address == null || touched == null) {
      return inRegisters(scene);
    }
    return isReleasedByFatalCall(scene, touched)
        ? List.of()
        : List.of(touch(scene, fault, touched, address));
  }

  private static StaleUse touch(Scene scene, Fault fault, Ended ended, long address) {
    Call call = scene.call();
    String verb = fault.access() == Fault.Access.WRITE ? "wrote to" : "read";
    String claim =
        "The fault is at %s, %s into it."
            .formatted(Words.hex(address), Words.count(address - ended.address(), "byte", "bytes"));
    Confidence confidence =
        mayBeOverrun(scene, fault, address)
            ? Confidence.POSSIBLE
            : ended.isFirm() ? Confidence.PROVEN : Confidence.LIKELY;
    Frame frame = scene.investigation().fatalCall().frame();
    String who =
        call != null
            ? Telling.fatalApi(scene, call)
            : frame != null ? ApplicationFrames.culprit(frame).name() : "native code";
    return new StaleUse(
        ended,
        Route.FAULT_ADDRESS,
        confidence,
        0,
        who + " then " + verb + " it",
        List.of(new Claim(claim, scene.deathAt())));
  }

  /** Whether the access started from a live block, and only strayed into the released one. */
  private static boolean mayBeOverrun(Scene scene, Fault fault, long address) {
    Call call = scene.call();
    List<Long> given = call == null ? List.of() : Scene.addresses(call);
    Long base = fault.pointer();
    for (Resource block : scene.resources().all()) {
      long beyond = address - block.address() - block.size();
      boolean justBehind = block.size() > 0 && beyond >= 0 && beyond < OVERRUN_REACH;
      boolean isBase = base != null && block.contains(base) && !block.is(Trait.UNNAMED_CREATOR);
      if (block.isLive() && (isBase || (justBehind && given.stream().anyMatch(block::contains)))) {
        return true;
      }
    }
    return false;
  }

  /** The library's own allocations reuse freed blocks unseen, so a register alone proves little. */
  private static List<StaleUse> inRegisters(Scene scene) {
    CrashLog log = scene.investigation().log();
    Call call = scene.call();
    if (log == null || call == null) {
      return List.of();
    }
    List<StaleUse> uses = new ArrayList<>();
    for (Cited<Long> register : log.registers().all().values()) {
      Ended ended = latestAround(scene, register.value());
      Claim claim = ended == null ? null : scene.register(ended.resource());
      if (ended != null
          && claim != null
          && ended.isFirm()
          && !ended.release().sampled()
          && !isReleasedByFatalCall(scene, ended)) {
        String how = Telling.fatalApi(scene, call) + " then died holding its address";
        uses.add(new StaleUse(ended, Route.REGISTER, Confidence.POSSIBLE, 0, how, List.of(claim)));
      }
    }
    return uses;
  }

  /** A pointer that a call merely returned, as {@code strtok} does, is no new life of a block. */
  private static @Nullable Ended latestAround(Scene scene, long address) {
    return Ended.of(
        scene.resources().containing(address).stream()
            .filter(life -> !life.isLive() || !life.is(Trait.UNNAMED_CREATOR))
            .findFirst()
            .orElse(null));
  }

  private static boolean isReleasedByFatalCall(Scene scene, Ended ended) {
    return Scene.isBy(ended.release(), scene.call())
        || Scene.isBy(ended.resource().releasedAgain(), scene.call());
  }
}
