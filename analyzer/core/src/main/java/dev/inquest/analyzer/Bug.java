package dev.inquest.analyzer;

import dev.inquest.analyzer.internal.triage.Bucket;
import java.util.List;

/** Crashes that have one cause, or that died in one place. */
public final class Bug {
  private final Bucket bucket;

  Bug(Bucket bucket) {
    this.bucket = bucket;
  }

  /** The same for this bug across runs, rebuilds and JDK updates. */
  public String signature() {
    return bucket.signature();
  }

  /** The bug in a few words. */
  public String title() {
    return bucket.title();
  }

  /** How many crashes it caused; copies of one crash count once. */
  public int count() {
    return bucket.count();
  }

  /** Every file that tells of it. */
  public List<String> sources() {
    return bucket.sources();
  }
}
