package dev.mom.engine.library.problem;

import dev.mom.data.Dataset;
import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.library.data.DatasetFields;
import dev.mom.engine.value.Kind;
import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.Ridge;
import dev.mom.problem.objective.MatrixFactorization;
import dev.mom.problem.objective.Problems;
import java.util.List;
import java.util.function.Function;

/** Makes the problems on data, and Rosenbrock's function. */
public final class ObjectiveBuiltins {
  private static final String DATA = "A dataset.";
  private static final String START = "The first iterate. A number stands for each entry.";
  private static final String FREE_INTERCEPT =
      "Whether the ridge and the penalty leave the intercept out.";
  private static final String RIDGE = "Adds ridge / 2 times the squared norm of all weights.";

  private static final Builtin LEAST_SQUARES =
      Builtin.named("least_squares")
          .doc("The mean of half the squared error of a linear model. It is a quadratic.")
          .param("data", Kind.ANY, DATA)
          .reusedWith("data")
          .optional("ridge", Kind.NUMBER, 0, RIDGE)
          .optional("start", Kind.NUMERIC, 0, START)
          .optional("free_intercept", Kind.BOOLEAN, false, FREE_INTERCEPT)
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("least_squares(dataset([[2]], [6])).minimizer", "[3]")
          .body(named("least_squares", ObjectiveBuiltins::leastSquares));

  private static final Builtin LOGISTIC =
      Builtin.named("logistic")
          .doc(
              "The mean logistic loss of a linear model. Of the two labels in sorted order, the second is +1.")
          .param("data", Kind.ANY, DATA)
          .reusedWith("data")
          .optional("ridge", Kind.NUMBER, 0, RIDGE)
          .optional("start", Kind.NUMERIC, 0, START)
          .optional("free_intercept", Kind.BOOLEAN, false, FREE_INTERCEPT)
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("logistic(dataset([[3], [1]], [1, 0])).grad([0])", "[-0.5]")
          .body(
              named(
                  "logistic",
                  call -> Problems.logistic(data(call), ridge(call), start(call), call.budget())));

  private static final Builtin LASSO =
      Builtin.named("lasso")
          .doc(
              "Least squares with the penalty l1 * sum(abs(x)), for a method with `prox`. It spares an intercept.")
          .param("data", Kind.ANY, DATA)
          .reusedWith("data")
          .param("l1", Kind.NUMBER, "The penalty's weight.")
          .optional("ridge", Kind.NUMBER, 0, RIDGE)
          .optional("start", Kind.NUMERIC, 0, START)
          .optional("free_intercept", Kind.BOOLEAN, false, FREE_INTERCEPT)
          .returns(() -> ProblemFields.TYPE)
          .example("lasso(dataset([[1]], [3]), l1: 1).f([2])", "2.5")
          .body(call -> ProblemFields.value(lasso(call), "lasso"));

  private static final Builtin MATRIX_FACTORIZATION =
      Builtin.named("matrix_factorization")
          .doc(
              "The mean of half the squared error of u'v on observed ratings. The point holds each"
                  + " user's u and then each item's v, in the order that they first appear.")
          .param("ratings", Kind.LIST, "A table or a list of rows: user, item, rating.")
          .reusedWith("ratings")
          .optional("rank", Kind.POSITIVE_COUNT, 2, "How many factors each user and each item has.")
          .optional("ridge", Kind.NUMBER, 0, RIDGE)
          .optional("seed", Kind.INTEGER, 0, "The same seed gives the same random start.")
          .optional("start", Kind.NUMERIC, "The first iterate. Left out, it is random.")
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("matrix_factorization([[\"ann\", 7, 4], [\"bo\", 7, 2]], rank: 3).dim", "9")
          .body(named("matrix_factorization", ObjectiveBuiltins::factorization));

  private static final Builtin ROSENBROCK =
      Builtin.named("rosenbrock")
          .doc("Rosenbrock's curved valley, whose minimum is 0 where every entry is 1.")
          .optional("dim", Kind.INTEGER, 2, "The dimension, 2 or more.")
          .optional("start", Kind.NUMERIC, "The first iterate. Left out, -1.2 and 1 in turn.")
          .optional("penalty", Kind.ANY, PenaltyBuiltins.PARAMETER)
          .returns(() -> ProblemFields.TYPE)
          .example("rosenbrock(dim: 3).f([0, 0, 0])", "2")
          .body(named("rosenbrock", ObjectiveBuiltins::rosenbrock));

  public static final List<Builtin> ALL =
      List.of(LEAST_SQUARES, LOGISTIC, LASSO, MATRIX_FACTORIZATION, ROSENBROCK);

  private ObjectiveBuiltins() {}

  private static Builtin.Body named(String name, Function<Call, Problem> make) {
    return call -> PenaltyBuiltins.penalized(make.apply(call), name, call);
  }

  private static Dataset data(Call call) {
    return DatasetFields.argument(call, "data");
  }

  private static Ridge ridge(Call call) {
    return Ridge.onFeatures(
        data(call), 1, call.number("ridge"), call.flag("free_intercept"), call.budget());
  }

  private static Point start(Call call) {
    return QuadraticBuiltins.point(call, "start");
  }

  private static Problem lasso(Call call) {
    return Problems.lasso(data(call), call.number("l1"), ridge(call), start(call), call.budget());
  }

  private static Problem leastSquares(Call call) {
    return Problems.leastSquares(data(call), ridge(call), start(call), call.budget());
  }

  private static Problem factorization(Call call) {
    Ratings ratings = Ratings.of(call.list("ratings"), call.budget());
    call.shrink("ratings", ratings.table(call.budget()));
    return new MatrixFactorization(
        ratings.users,
        ratings.items,
        ratings.values,
        call.count("rank"),
        call.number("ridge"),
        call.integer("seed"),
        call.has("start") ? start(call) : null,
        call.budget());
  }

  private static Problem rosenbrock(Call call) {
    int dim = call.count("dim");
    Point start = call.has("start") ? start(call) : Problems.rosenbrockStart(dim, call.budget());
    return Problems.rosenbrock(dim, start, call.budget());
  }
}
