package dev.inquest.analyzer;

import dev.inquest.analyzer.internal.evidence.Unreadable;
import dev.inquest.analyzer.internal.pipeline.Explainer;
import dev.inquest.analyzer.internal.report.Explanation;
import dev.inquest.analyzer.internal.triage.Pile;
import java.nio.file.Path;
import java.util.List;

/**
 * Explains and sorts crashes from code, as the commands of the same names do. It is immutable and
 * thread-safe.
 */
public final class Inquest {
  private final Explainer explainer;

  private Inquest(Explainer explainer) {
    this.explainer = explainer;
  }

  /** With the built-in rules, and the services that this thread's context class loader offers. */
  public static Inquest create() {
    return new Inquest(Explainer.withPluginsOf(Thread.currentThread().getContextClassLoader()));
  }

  /**
   * Looks in these folders for libraries and debug files that are not where the process had them.
   */
  public Inquest withSymbols(List<Path> folders) {
    return new Inquest(explainer.withSymbols(folders));
  }

  /** One report for each process in the files, folders and archives. */
  public Results<CrashReport> explain(List<Path> paths) {
    Explanation explanation = explainer.explain(paths);
    return new Results<>(
        explanation.reports().stream().map(CrashReport::new).toList(),
        described(explanation.unreadable()));
  }

  /** The bugs behind the crashes in the files, folders and archives, largest first. */
  public Results<Bug> triage(List<Path> paths) {
    Pile pile = new Pile();
    List<Unreadable> unreadable = explainer.analyze(paths, pile::add);
    return new Results<>(pile.buckets().stream().map(Bug::new).toList(), described(unreadable));
  }

  private static List<String> described(List<Unreadable> inputs) {
    return inputs.stream().map(Unreadable::toString).toList();
  }
}
