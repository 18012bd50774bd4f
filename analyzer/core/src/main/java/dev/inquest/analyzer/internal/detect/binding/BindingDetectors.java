package dev.inquest.analyzer.internal.detect.binding;

import dev.inquest.analyzer.internal.detect.Detector;
import java.util.List;

/** The detectors of a caller that misdescribes a C function or struct. */
public final class BindingDetectors {
  private BindingDetectors() {}

  public static List<Detector> all() {
    return List.of(
        new PointerTruncation(),
        new WrongSignature(),
        new JavaStructLayout(),
        new VariadicBinding(),
        new VariadicDispatch());
  }
}
