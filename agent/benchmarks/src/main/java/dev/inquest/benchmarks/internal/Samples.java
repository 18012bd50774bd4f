package dev.inquest.benchmarks.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Measurements of several JVMs, taken in rounds so that each is compared with its neighbours. */
final class Samples {
  static final int BARE = 0;
  static final int AGENT = 1;
  static final int CONTROL = 2;

  /** One measurement of one JVM. */
  interface Probe {
    double measure(int jvm) throws IOException, InterruptedException;
  }

  private final int jvms;
  private final List<double[]> rounds = new ArrayList<>();

  Samples(int jvms) {
    this.jvms = jvms;
  }

  /**
   * Measures each JVM once per round. Each round starts one further on, so none is always first.
   */
  Samples take(int count, Probe probe) throws IOException, InterruptedException {
    for (int round = 0; round < count; round++) {
      double[] values = new double[jvms];
      for (int turn = 0; turn < jvms; turn++) {
        int jvm = (rounds.size() + turn) % jvms;
        values[jvm] = probe.measure(jvm);
      }
      rounds.add(values);
    }
    return this;
  }

  double median(int jvm) {
    return median(rounds.stream().mapToDouble(round -> round[jvm]).toArray());
  }

  /** The median over the rounds of a JVM's figure divided by the bare one's. */
  double ratio(int jvm) {
    return median(rounds.stream().mapToDouble(round -> round[jvm] / round[BARE]).toArray());
  }

  static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }
}
