package dev.mom.engine.library.guarantee;

import dev.mom.certificate.exact.ClassInequality;
import dev.mom.certificate.exact.ClassInequality.Scope;
import dev.mom.certificate.exact.FunctionClass;
import dev.mom.certificate.exact.GramForm;
import dev.mom.certificate.exact.OraclePoint;
import dev.mom.certificate.guarantee.FormReader;
import dev.mom.certificate.guarantee.InequalityClass;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.fault.Fault;
import dev.mom.engine.library.problem.ProblemFields;
import dev.mom.engine.value.Context;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ProblemValue;
import dev.mom.engine.value.RecordValue;
import dev.mom.graph.Node;
import dev.mom.problem.ClassSum;
import dev.mom.problem.Problem;
import dev.mom.problem.SmoothClass;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Reads classes of functions, which are written in Mom, into their exact form. */
public final class FunctionClasses {
  /** The function of the library that makes each of its classes. */
  private static final Map<String, String> MAKERS =
      Map.of(
          "smooth", "_smooth",
          "quadratics", "_quadratics",
          "convex", "convex",
          "convex_set", "convex_set",
          "monotone", "monotone",
          "nonexpansive", "nonexpansive",
          "polyak_lojasiewicz", "polyak_lojasiewicz",
          "quadratic_growth", "quadratic_growth",
          "restricted_secant", "restricted_secant");

  static final Builtin FUNCTION_CLASS =
      Builtin.named("function_class")
          .doc(
              "A class of functions or operators, from the conditions that its members meet. Each"
                  + " condition is a function of points, which have the fields x, g for the"
                  + " gradient, and f for the value. It gives a comparison, or a list of them, that"
                  + " is linear in values and dot products.")
          .param("name", Kind.STRING, "What messages and proofs call it.")
          .optional("pairs", Kind.FUNCTION, "What holds between any two points.")
          .optional("points", Kind.FUNCTION, "What holds at any one point.")
          .optional(
              "minimizer",
              Kind.FUNCTION,
              "What holds between any point and x*. A sum does not use it.")
          .optional(
              "matrix",
              Kind.FUNCTION,
              "Given points a, b and c, the entry (a, b) of a matrix that is positive semidefinite for any c.")
          .optional("parameters", Kind.RECORD, "Numbers to show beside the name.")
          .optional(
              "finite",
              Kind.BOOLEAN,
              true,
              "False if a member may be infinite, and the conditions hold only where it is not.")
          .returns(() -> ProblemFields.TYPE)
          .example(
              "guarantee(function_class(\"steep\", pairs: (a, b) -> norm(a.g - b.g) <= 2 * norm(a.x - b.x)),"
                  + " gd(1), steps: 1, of: \"distance_squared\").bound < 9.001",
              "true")
          .body(FunctionClasses::define);

  private FunctionClasses() {}

  private static Object define(Call call) {
    List<ClassInequality> inequalities = new ArrayList<>();
    for (Scope scope : Scope.values()) {
      if (call.has(scope.key())) {
        read(scope, call, inequalities);
      }
    }
    if (inequalities.size() > FunctionClass.MOST_INEQUALITIES) {
      throw new Refusal(
          "a class can have at most " + FunctionClass.MOST_INEQUALITIES + " inequalities");
    }
    String name = call.string("name");
    FunctionClass members =
        new FunctionClass(name, parameters(call), call.flag("finite"), List.copyOf(inequalities));
    return ProblemFields.value(new InequalityClass(members), name);
  }

  private static void read(Scope scope, Call call, List<ClassInequality> inequalities) {
    String name = scope.key();
    FormReader reader = new FormReader(name);
    List<RecordValue> points = new ArrayList<>();
    for (int i = 0; i < scope.points; i++) {
      OraclePoint point = OraclePoint.placeholder(i);
      Object[] fields = {
        reader.node(point.x()), reader.node(point.g()), reader.node(GramForm.value(i))
      };
      points.add(new RecordValue(List.of("x", "g", "f"), fields));
    }
    for (Object result : TracedCall.results(call.function(name), name, points, call.context())) {
      // A condition that is simply true, such as `L == inf or ...`, says nothing.
      if (!result.equals(true) && !(result instanceof Node node && node.isConstant(1))) {
        inequalities.add(reader.inequality(scope, TracedCall.node(result, name)));
      }
    }
  }

  private static Map<String, Double> parameters(Call call) {
    Map<String, Double> parameters = new LinkedHashMap<>();
    if (call.has("parameters")) {
      RecordValue given = call.record("parameters");
      for (String name : given.fieldNames()) {
        if (!(given.get(name) instanceof Double number) || number.isNaN()) {
          throw Refusal.ofArgument(
              "parameters", "`parameters` must hold numbers, and `" + name + "` is none");
        }
        parameters.put(name, number);
      }
    }
    return parameters;
  }

  /** The class of each term of a sum. A problem with a known mu and L stands for its class. */
  public static List<FunctionClass> of(Problem problem, Context context) {
    if (problem instanceof ClassSum sum) {
      return sum.terms().stream().flatMap(term -> of(term, context).stream()).toList();
    } else if (problem instanceof InequalityClass defined) {
      return List.of(defined.members());
    } else if (problem instanceof OperatorProblem) {
      throw Refusal.ofArgument(
          "class",
          "an operator stands for no class",
          "take a class that holds it, such as `monotone(mu:, L:)`");
    }
    OptionalDouble mu = problem.strongConvexity(context);
    OptionalDouble smoothness = problem.smoothness(context);
    if (mu.isEmpty() || smoothness.isEmpty()) {
      throw Refusal.ofArgument(
          "class",
          "a problem stands for a class only if its mu and L are known",
          "give `mu` and `L` in the problem, or take a class such as `smooth(mu:, L:)`");
    }
    problem.declarations().ifPresent(declared -> declared.requireClass(context));
    if (!problem.penalty().map(penalty -> penalty.isConvex(context)).orElse(true)) {
      throw Refusal.ofArgument(
          "class", "a problem stands for a class only if its penalty is known to be convex");
    }
    boolean onlyQuadratics = problem instanceof SmoothClass all && all.onlyQuadratics();
    FunctionClass smooth =
        call(
            onlyQuadratics ? "_quadratics" : "_smooth",
            context,
            mu.getAsDouble(),
            smoothness.getAsDouble());
    return problem.penalty().isPresent()
        ? List.of(smooth, call("convex", context))
        : List.of(smooth);
  }

  /** Whether the library's class with this name and these parameters has the same inequalities. */
  public static boolean isInLibrary(FunctionClass members, Context context) {
    String maker = MAKERS.get(members.name());
    if (maker == null
        || !((FunctionValue) context.library(maker))
            .signature()
            .names()
            .equals(List.copyOf(members.parameters().keySet()))) {
      return false;
    }
    try {
      return call(maker, context, members.parameters().values().toArray())
          .hasInequalitiesOf(members);
    } catch (Fault refused) {
      if (refused.isStop()) {
        throw refused;
      }
      return false;
    }
  }

  private static FunctionClass call(String name, Context context, Object... arguments) {
    Object made = ((FunctionValue) context.library(name)).call(context, arguments);
    return of(((ProblemValue) made).problem(), context).get(0);
  }
}
