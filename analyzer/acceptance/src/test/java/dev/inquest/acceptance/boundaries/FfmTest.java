package dev.inquest.acceptance.boundaries;

import dev.inquest.acceptance.harness.Program;
import dev.inquest.recording.internal.model.Boundary;
import java.io.IOException;
import java.nio.file.Path;

/** The suite, through FFM. */
class FfmTest extends BoundarySuite {
  @Override
  Program program(Path work) throws IOException {
    return Sources.program(work, 25, "suite", "ffm");
  }

  @Override
  Boundary boundary() {
    return Boundary.FFM;
  }
}
