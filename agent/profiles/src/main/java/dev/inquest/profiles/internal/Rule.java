package dev.inquest.profiles.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One line of a profile: these calls do this to that value.
 *
 * @param operand the object or id; null where the call shows none, as when native code makes the
 *     error that it raises
 * @param line counted from 1
 */
public record Rule(
    Subject subject,
    Verb verb,
    CallPattern calls,
    @Nullable Operand operand,
    Map<Detail, Operand> details,
    int line) {
  public @Nullable Operand detail(Detail detail) {
    return details.get(detail);
  }
}
