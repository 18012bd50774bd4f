package dev.inquest.agent.internal.tracked;

import dev.inquest.profiles.internal.Rule;
import dev.inquest.profiles.internal.Subject;
import dev.inquest.profiles.internal.Verb;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A profile's counter, and which owner holds how many of its ids. */
final class ProfiledCounter {
  private static final int MAX_OWNERS = 16 * 1024;

  /** Ids that were allocated together. */
  record Ids(long first, long count) {}

  final String name;
  final long limit;

  /** Where a profile names no call that indexes the tables, the allocating call is taken to. */
  final boolean allocationIndexes;

  private final Map<Long, Ids> owners = new ConcurrentHashMap<>();

  ProfiledCounter(Subject.Counter counter, List<Rule> rules) {
    name = counter.name();
    limit = counter.limit();
    boolean allocates = false;
    boolean indexes = false;
    for (Rule rule : rules) {
      if (rule.subject() == counter) {
        allocates |= rule.verb() == Verb.ALLOCATES;
        indexes |= rule.verb() == Verb.INDEXES;
      }
    }
    allocationIndexes = allocates && !indexes;
  }

  void give(long owner, Ids ids) {
    if (owners.size() < MAX_OWNERS) {
      owners.merge(owner, ids, (held, more) -> new Ids(held.first, held.count + more.count));
    }
  }

  @Nullable Ids takeFrom(long owner) {
    return owners.remove(owner);
  }

  void forgetOwners() {
    owners.clear();
  }
}
