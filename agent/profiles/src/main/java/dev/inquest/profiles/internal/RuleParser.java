package dev.inquest.profiles.internal;

import static dev.inquest.profiles.internal.Line.quote;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code VERB CALLS [OPERAND] [DETAIL=OPERAND]...}. */
final class RuleParser {
  /** The JVM's limit on parameters. */
  private static final int MAX_ARGUMENT = 255;

  private RuleParser() {}

  static Rule parse(Line line, Verb verb, Subject subject) throws ProfileException {
    if (verb.counts() != (subject instanceof Subject.Counter)) {
      String home = verb.counts() ? "a 'counter'" : "an 'object'";
      throw line.mistake(quote(verb.word()) + " belongs under " + home + " line");
    }
    CallPattern calls = pattern(line, line.second("the name of a call"));
    Operand operand = null;
    Map<Detail, Operand> details = new EnumMap<>(Detail.class);
    for (String word : line.from(2)) {
      int equals = word.indexOf('=');
      if (equals >= 0) {
        Detail detail = detail(line, verb, word.substring(0, equals));
        if (details.put(detail, operand(line, word.substring(equals + 1))) != null) {
          throw line.mistake(quote(detail.word()) + " is given twice");
        }
      } else if (operand == null) {
        operand = operand(line, word);
      } else {
        throw line.mistake("a rule has one operand, and " + quote(word) + " is a second");
      }
    }
    Rule rule =
        new Rule(
            subject,
            verb,
            calls,
            operand != null ? operand : usualOperand(verb),
            Collections.unmodifiableMap(details),
            line.number());
    check(line, rule);
    return rule;
  }

  private static void check(Line line, Rule rule) throws ProfileException {
    Verb verb = rule.verb();
    if (rule.subject() instanceof Subject.ObjectType type) {
      if (verb == Verb.RETAINS && !type.counted()) {
        throw line.mistake("'retains' needs an object that is marked 'counted'");
      }
      if ((verb == Verb.RAISES || verb == Verb.TAKES) && !type.error()) {
        throw line.mistake(quote(verb.word()) + " needs an object that is marked 'error'");
      }
    }
    if (verb == Verb.KEEPS && rule.detail(Detail.OWNER) == null) {
      throw line.mistake("'keeps' needs owner=, the object that holds the pointer");
    }
    Operand operand = rule.operand();
    if (verb == Verb.RELEASES && operand != null && operand.place() != Operand.Place.ARGUMENT) {
      throw line.mistake("'releases' needs an argument, such as arg1");
    }
  }

  private static @Nullable Operand usualOperand(Verb verb) {
    if (verb == Verb.CREATES || verb == Verb.BORROWS || verb == Verb.TAKES) {
      return Operand.RESULT;
    }
    boolean needsOne =
        verb == Verb.RETAINS || verb == Verb.RELEASES || verb == Verb.KEEPS || verb == Verb.INDEXES;
    return needsOne ? Operand.argument(0) : null;
  }

  private static List<Detail> detailsOf(Verb verb) {
    if (verb == Verb.CREATES) {
      return List.of(Detail.values());
    } else if (verb == Verb.RAISES) {
      return List.of(Detail.KIND, Detail.MESSAGE, Detail.CAUSE);
    } else if (verb == Verb.BORROWS || verb == Verb.KEEPS) {
      return List.of(Detail.OWNER);
    } else if (verb == Verb.ALLOCATES || verb == Verb.RETURNS) {
      return List.of(Detail.OWNER, Detail.COUNT);
    } else if (verb == Verb.INDEXES) {
      return List.of(Detail.COUNT);
    }
    return List.of();
  }

  private static Detail detail(Line line, Verb verb, String word) throws ProfileException {
    StringBuilder known = new StringBuilder();
    for (Detail detail : detailsOf(verb)) {
      if (detail.word().equals(word)) {
        return detail;
      }
      known.append(known.isEmpty() ? "; it takes " : ", ").append(detail.word());
    }
    throw line.mistake(quote(verb.word()) + " has no detail " + quote(word) + known);
  }

  private static CallPattern pattern(Line line, String word) throws ProfileException {
    int hash = word.indexOf('#');
    String name = word.substring(hash + 1);
    if (name.isEmpty() || name.contains("#") || name.contains(".") || word.contains("=")) {
      throw line.mistake(quote(word) + " is no call; write name or package.Class#name");
    }
    return new CallPattern(hash < 0 ? null : word.substring(0, hash), name);
  }

  private static Operand operand(Line line, String word) throws ProfileException {
    if (word.equals("result")) {
      return Operand.RESULT;
    }
    boolean out = word.startsWith("*");
    String plain = out ? word.substring(1) : word;
    long number = plain.startsWith("arg") ? ProfileParser.number(plain.substring(3)) : -1;
    if (number < 1 || number > MAX_ARGUMENT) {
      throw line.mistake(quote(word) + " is no operand; write result, arg1, arg2... or *arg1");
    }
    return new Operand(out ? Operand.Place.OUT_ARGUMENT : Operand.Place.ARGUMENT, (int) number - 1);
  }
}
