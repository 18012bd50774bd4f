package dev.inquest.analyzer.internal.bindings.compare;

import dev.inquest.analyzer.internal.evidence.Words;
import dev.inquest.analyzer.internal.finding.Exhibit;
import dev.inquest.binary.internal.convention.Route;
import dev.inquest.binary.internal.convention.Signature;
import dev.inquest.binary.internal.convention.Target;
import dev.inquest.binary.internal.convention.ValueClass;
import dev.inquest.binary.internal.model.CType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a call's arguments are put and read, on each platform. */
public record CallRoutes(Signature caller, Signature callee, List<String> names) {

  /**
   * A call through one function type to a function of another.
   *
   * @param varargs what is passed for the caller's {@code ...}; null to assume what the callee
   *     wants
   */
  public static CallRoutes between(
      CType.FunctionType caller, @Nullable List<CType> varargs, CType.FunctionType callee) {
    List<CType> wanted = Signature.of(callee, List.of()).arguments();
    List<CType> assumed =
        caller.variadic() ? wanted.stream().skip(caller.parameters().size()).toList() : List.of();
    Signature passed = Signature.of(caller, varargs == null ? assumed : varargs);
    List<CType> rest =
        callee.variadic() ? passed.arguments().stream().skip(wanted.size()).toList() : List.of();
    return new CallRoutes(
        passed,
        Signature.of(callee, rest),
        callee.parameters().stream().map(CType.Parameter::name).toList());
  }

  /** The arguments that do not reach the callee on a platform. */
  public List<Route> lostOn(Target target) {
    return target.routes(caller, callee).stream().filter(route -> !route.arrives()).toList();
  }

  /** Such as "argument 2 (gain) is passed as double and read as float". */
  public String describe(Route route) {
    return "argument "
        + label(route.index())
        + (route.samePlace()
            ? " is passed as " + passedAs(route) + " and read as " + route.expected().name()
            : " is put in " + route.put() + " and read from " + route.read());
  }

  /** The first argument lost on a platform, and how many follow it. */
  public String describeLoss(Target target) {
    List<Route> lost = lostOn(target);
    return describe(lost.get(0))
        + (lost.size() == 1
            ? ""
            : ", and " + Words.count(lost.size() - 1L, "more goes", "more go") + " astray");
  }

  /** What happens on the platform where the call breaks, which may not be this one. */
  public String consequence(Target here, Target broken) {
    return (broken == here ? "on " : "that works on " + here.title() + ", but will break on ")
        + broken.title()
        + (broken == here ? ", " : ", where ")
        + describeLoss(broken);
  }

  /** One row for each argument and one column for each calling convention. */
  public Exhibit.Table table(Target marked) {
    List<String> columns = new ArrayList<>(List.of("argument", "type"));
    Target.DISTINCT.forEach(target -> columns.add(target.title()));
    List<List<Route>> routes = Target.DISTINCT.stream().map(t -> t.routes(caller, callee)).toList();
    List<Exhibit.Row> rows = new ArrayList<>();
    for (Route route : marked.routes(caller, callee)) {
      List<String> cells = new ArrayList<>(List.of(label(route.index()), route.expected().name()));
      routes.forEach(platform -> cells.add(cell(platform.get(route.index()))));
      rows.add(new Exhibit.Row(List.copyOf(cells), !route.arrives()));
    }
    return new Exhibit.Table(
        "Where each argument is put -> where it is read", List.copyOf(columns), rows);
  }

  private static String cell(Route route) {
    String places = route.put() + " -> " + route.read();
    return route.samePlace() && !route.sameEncoding()
        ? places + " (" + passedAs(route) + ")"
        : places;
  }

  private static String passedAs(Route route) {
    boolean wide =
        ValueClass.of(route.passed()) == ValueClass.FLOAT && route.passed().size() == Double.BYTES;
    return wide ? "double" : route.passed().name();
  }

  private String label(int index) {
    String name = index < names.size() ? names.get(index) : "";
    return (index + 1) + (name.isEmpty() ? "" : " (" + name + ")");
  }
}
