package dev.inquest.acceptance.boundaries;

import dev.inquest.acceptance.harness.Program;
import dev.inquest.recording.internal.model.Boundary;
import java.io.IOException;
import java.nio.file.Path;

/** The suite, through JNA's direct mapping. */
class JnaDirectTest extends BoundarySuite {
  @Override
  Program program(Path work) throws IOException {
    return Sources.program(work, 25, "suite", "jna", "jna-direct");
  }

  @Override
  Boundary boundary() {
    return Boundary.JNA_DIRECT;
  }
}
