package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.ProblemValue;
import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.Quadratics;
import dev.mom.problem.SmoothClass;
import dev.mom.problem.objective.Problems;
import dev.mom.work.Refusal;
import java.util.List;

/** Makes the problems that are given by their curvatures. */
public final class QuadraticBuiltins {
  private static final Builtin QUADRATIC =
      Builtin.named("quadratic")
          .doc("f(x) = x'Qx / 2 + linear'x, with Q from mu and L, from eigenvalues or as a matrix.")
          .optional("mu", Kind.NUMBER, "The smallest eigenvalue.")
          .optional("L", Kind.NUMBER, "The largest eigenvalue.")
          .optional(
              "dim",
              Kind.POSITIVE_COUNT,
              "How many eigenvalues, log-spaced from mu to L: 2 or more if those differ. Left out, 2.")
          .optional("eigenvalues", Kind.VECTOR, "The diagonal of Q, in the coordinates' order.")
          .optional("counts", Kind.VECTOR, "How many times each eigenvalue repeats.")
          .optional("matrix", Kind.MATRIX, "Q, which must be symmetric.")
          .reusedWith("matrix")
          .optional("start", Kind.NUMERIC, 1, "The first iterate. A number stands for each entry.")
          .optional("linear", Kind.NUMERIC, 0, "The gradient at 0. A number stands for each entry.")
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("quadratic(mu: 1, L: 100, dim: 3).eigenvalues", "[1, 10, 100]")
          .body(call -> PenaltyBuiltins.penalized(quadratic(call), "quadratic", call));

  private static final Builtin QUADRATICS =
      Builtin.named("quadratics")
          .doc(
              "The class of all quadratics with eigenvalues from mu to L. On it, `analyze` gives the"
                  + " worst `stable`, `rate`, `efold` and `hinf_squared` of any member.")
          .param("mu", Kind.NUMBER, "The least eigenvalue that a member may have.")
          .param("L", Kind.NUMBER, "The greatest.")
          .returns(() -> ProblemFields.TYPE)
          .example("analyze(quadratics(mu: 1, L: 100), gd(0.01)).rate", "0.99")
          .body(
              call ->
                  ProblemFields.value(
                      new SmoothClass(call.number("mu"), call.number("L"), true), "quadratics"));

  private static final Builtin SMOOTH =
      Builtin.named("smooth")
          .doc("The class of all functions with curvatures from mu to L, for proofs and tunings.")
          .param(
              "mu",
              Kind.NUMBER,
              "The least curvature, from -L. Below 0, members need not be convex.")
          .param("L", Kind.NUMBER, "The Lipschitz constant of the gradient.")
          .returns(() -> ProblemFields.TYPE)
          .example("smooth(mu: 2, L: 100).kappa", "50")
          .body(
              call ->
                  ProblemFields.value(
                      new SmoothClass(call.number("mu"), call.number("L")), "smooth"));

  private static final Builtin NESTEROV_WORST =
      Builtin.named("nesterov_worst")
          .doc(
              "Nesterov's worst convex function: from 0, each gradient reaches one more coordinate.")
          .param(
              "dim",
              Kind.POSITIVE_COUNT,
              "The dimension. The lower bound for k steps needs 2 k + 1.")
          .optional(
              "L", Kind.NUMBER, 1, "The bound that the largest eigenvalue nears as dim grows.")
          .returns(() -> ProblemFields.TYPE)
          .example("nesterov_worst(dim: 3, L: 4).grad([0, 0, 0])", "[-1, 0, 0]")
          .body(
              call ->
                  ProblemFields.value(
                      Quadratics.nesterovWorst(call.count("dim"), call.number("L"), call.budget()),
                      "nesterov_worst"));

  private static final Builtin LOCAL_MODEL =
      Builtin.named("local_model")
          .doc("The quadratic that matches a problem at its `local_minimizer`, for `analyze`.")
          .param(
              "problem",
              Kind.PROBLEM,
              "A smooth problem. A descent from its start picks the minimizer.")
          .returns(() -> ProblemFields.TYPE)
          .example("local_model(rosenbrock()).grad([1, 2])", "[-400, 200]")
          .body(QuadraticBuiltins::localModel);

  public static final List<Builtin> ALL =
      List.of(QUADRATIC, QUADRATICS, SMOOTH, NESTEROV_WORST, LOCAL_MODEL);

  private QuadraticBuiltins() {}

  private static ProblemValue localModel(Call call) {
    ProblemValue given = call.problem("problem");
    return ProblemFields.value(
        Problems.localModel(given.problem(), call.budget()), "local_model(" + given.name() + ")");
  }

  private static Problem quadratic(Call call) {
    Point start = point(call, "start");
    Point linear = point(call, "linear");
    if (call.has("matrix")) {
      refuseBeside(call, "matrix", "mu", "L", "dim", "eigenvalues", "counts");
      return Quadratics.of(call.matrix("matrix"), start, linear, call.budget());
    }
    if (call.has("eigenvalues")) {
      refuseBeside(call, "eigenvalues", "mu", "L", "dim");
      double[] eigenvalues = call.vector("eigenvalues");
      return call.has("counts")
          ? Quadratics.diagonal(eigenvalues, call.vector("counts"), start, linear, call.budget())
          : Quadratics.diagonal(eigenvalues, start, linear, call.budget());
    }
    if (!call.has("mu") || !call.has("L")) {
      throw new Refusal("quadratic needs both `mu` and `L`, or `eigenvalues`, or `matrix`");
    }
    refuseBeside(call, "mu", "counts");
    int dim = call.has("dim") ? call.count("dim") : 2;
    return Quadratics.between(
        call.number("mu"), call.number("L"), dim, start, linear, call.budget());
  }

  private static void refuseBeside(Call call, String given, String... others) {
    for (String other : others) {
      if (call.has(other)) {
        throw Refusal.ofArgument(other, "`" + other + "` cannot be given with `" + given + "`");
      }
    }
  }

  /** A vector, or a number that stands for each entry. */
  static Point point(Call call, String name) {
    return call.value(name) instanceof Double each
        ? Point.filled(each)
        : Point.of(call.vector(name));
  }
}
