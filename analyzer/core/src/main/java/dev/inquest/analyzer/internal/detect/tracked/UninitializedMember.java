package dev.inquest.analyzer.internal.detect.tracked;

import dev.inquest.analyzer.internal.detect.Detector;
import dev.inquest.analyzer.internal.enrich.Investigation;
import dev.inquest.analyzer.internal.evidence.AddressClass;
import dev.inquest.analyzer.internal.evidence.Fault;
import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Confidence;
import dev.inquest.analyzer.internal.finding.Finding;
import dev.inquest.analyzer.internal.finding.Link;
import dev.inquest.recording.internal.tracked.TrackedEvent;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The process followed a value that is no pointer, and that lay inside an object from its creation.
 * A module that reads past the creator's struct finds its value outside, which tells the two apart.
 */
final class UninitializedMember implements Detector {
  /** A member that was set to a real pointer, and then left dangling, looks like none of these. */
  private static final Set<AddressClass> GARBAGE =
      Set.of(AddressClass.TEXT, AddressClass.POISON, AddressClass.NON_CANONICAL_OTHER);

  @Override
  public List<Finding> detect(Investigation investigation) {
    Fault fault = investigation.fault();
    Long pointer = fault == null ? null : fault.pointer();
    if (fault == null || pointer == null || !GARBAGE.contains(fault.addressClass())) {
      return List.of();
    }
    return Scene.search(
        investigation,
        scene -> DyingObject.find(scene).flatMap(object -> find(scene, object, pointer)).stream());
  }

  private static Optional<Finding> find(Scene scene, DyingObject object, long pointer) {
    TrackedEvent creation = object.life().first();
    int word = creation.prints().indexOf(TrackedEvent.print(pointer));
    if (word < 0) {
      return Optional.empty();
    }
    long offset = (long) word * Long.BYTES;
    String member = "the member at offset " + offset;
    return Optional.of(
        Finding.of("uninitialized-member", Confidence.LIKELY, Link.ORIGIN)
            .culprit(Scene.nativePlace(creation.origin()))
            .handle(object.address())
            .because(object.claims())
            .because(
                "%s already held %s when the object was created, inside the %d bytes that its creator knows of."
                    .formatted("Offset " + offset, Words.hex(pointer), object.size()),
                scene.at())
            .show(object.exhibit())
            .conclude(
                "The constructor of an error left "
                    + member
                    + " uninitialised, and what its memory last held was used as a pointer.",
                "Initialise every member where the object is constructed, not where it is raised."));
  }
}
