package dev.inquest.analyzer.internal.detect.death;

import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Culprit;
import dev.inquest.recording.internal.lastwords.JniMisuse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One misuse of JNI in words.
 *
 * @param steps what happened, in order
 */
record JniStory(Culprit culprit, String summary, List<String> steps, String fix) {
  private static final JniMisuse.Origin UNKNOWN = new JniMisuse.Origin("JNI", 0, "object", 0, "");

  /**
   * Tells a misuse.
   *
   * @param user the function that made the bad call
   * @param maker the function at the misuse's origin
   * @param variable the name of the static variable that kept the value
   */
  static JniStory of(JniMisuse misuse, Culprit user, Culprit maker, @Nullable String variable) {
    JniMisuse.Origin origin = Objects.requireNonNullElse(misuse.origin(), UNKNOWN);
    String function = misuse.function();
    String value = misuse.value() == 0 ? "null" : Words.hex(misuse.value());
    String use =
        "%s passed %s to %s as its %s.".formatted(user, value, function, noun(misuse.expected()));
    return switch (misuse.kind()) {
      case STALE_LOCAL, KEPT_LOCAL -> stale(origin, user, maker, variable, value, use);
      case DELETED ->
          new JniStory(
              maker,
              "%s deleted a JNI reference that %s then used.".formatted(maker.name(), user.name()),
              List.of("%s gave %s to %s.".formatted(maker, value, origin.function()), use),
              "Delete a reference only after its last use, and set the variable to NULL when you do.");
      case WRONG_THREAD ->
          new JniStory(
              user,
              user.name() + " used a JNIEnv that belongs to another thread.",
              List.of(
                  "%s called %s through %s, which is not the JNIEnv of thread %d."
                      .formatted(user, function, value, misuse.thread())),
              "Keep the JavaVM, never a JNIEnv, and call GetEnv or AttachCurrentThread on each thread.");
      case WRONG_TYPE ->
          new JniStory(
              user,
              "%s gave %s a %s where it needs a %s."
                  .formatted(user.name(), function, noun(origin.type()), noun(misuse.expected()))
                  .replace(" a array", " an array"),
              List.of(made(origin, maker, value), use),
              "Pass what the function expects: a class comes from GetObjectClass or FindClass, and a static member's id goes with the Static functions.");
      case UNCHECKED_FAILURE ->
          new JniStory(
              maker,
              "%s went on after %s had failed, and a null reached %s."
                  .formatted(maker.name(), origin.function(), function),
              List.of(failed(origin, maker), use),
              origin.sought().isEmpty()
                  ? "Call ExceptionCheck after each call into Java, and return if it is true."
                  : lookupFix(origin));
      case PENDING_EXCEPTION ->
          new JniStory(
              user,
              "%s called %s while a Java exception was pending.".formatted(user.name(), function),
              List.of(failed(origin, maker)),
              "Return after a JNI function throws, or call ExceptionClear first.");
      case NULL ->
          misuse.origin() != null
              ? new JniStory(
                  maker,
                  "%s did not find \"%s\", and %s later gave %s a null %s."
                      .formatted(
                          maker.name(),
                          origin.sought(),
                          user.name(),
                          function,
                          noun(misuse.expected())),
                  List.of(failed(origin, maker), "No lookup of that kind failed after it.", use),
                  lookupFix(origin))
              : new JniStory(
                  user,
                  "%s gave %s a null %s.".formatted(user.name(), function, noun(misuse.expected())),
                  List.of(use),
                  "Set it before this call, and check every result of a JNI function for NULL.");
    };
  }

  private static JniStory stale(
      JniMisuse.Origin origin,
      Culprit user,
      Culprit maker,
      @Nullable String variable,
      String value,
      String use) {
    List<String> steps = new ArrayList<>(List.of(made(origin, maker, value)));
    steps.add(
        origin.holder() == 0
            ? "A local reference ends when its native call returns, and belongs to its thread."
            : "The static variable "
                + (variable != null ? "`" + variable + "`" : "at " + Words.hex(origin.holder()))
                + " still held it after that native call had returned, which ends a local reference.");
    steps.add(use);
    String who = user.name().equals(maker.name()) ? "a later call" : user.name();
    return new JniStory(
        maker,
        "%s kept a JNI local reference past its native call, and %s used it."
            .formatted(maker.name(), who),
        steps,
        "Keep the result of NewGlobalRef in its place, and release that with DeleteGlobalRef. Classes need this too.");
  }

  private static String lookupFix(JniMisuse.Origin origin) {
    return "Correct the name or signature of \""
        + origin.sought()
        + "\", and return at once when a lookup gives NULL.";
  }

  private static String made(JniMisuse.Origin origin, Culprit maker, String value) {
    String how = origin.isArgument() ? "as an argument" : "from " + origin.function();
    return "%s got the %s %s %s.".formatted(maker, noun(origin.type()), value, how);
  }

  private static String failed(JniMisuse.Origin origin, Culprit maker) {
    String sought = origin.sought().isEmpty() ? "" : " for \"" + origin.sought() + "\"";
    return "%s called %s%s, which left an exception pending."
        .formatted(maker, origin.function(), sought);
  }

  private static String noun(String type) {
    return type.replace('-', ' ');
  }
}
