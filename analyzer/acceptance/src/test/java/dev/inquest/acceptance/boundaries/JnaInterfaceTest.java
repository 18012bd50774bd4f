package dev.inquest.acceptance.boundaries;

import dev.inquest.acceptance.harness.Program;
import dev.inquest.recording.internal.model.Boundary;
import java.io.IOException;
import java.nio.file.Path;

/** The suite, through JNA's interface mapping. */
class JnaInterfaceTest extends BoundarySuite {
  @Override
  Program program(Path work) throws IOException {
    return Sources.program(work, 17, "suite", "jna", "jna-interface");
  }

  @Override
  Boundary boundary() {
    return Boundary.JNA_INTERFACE;
  }
}
