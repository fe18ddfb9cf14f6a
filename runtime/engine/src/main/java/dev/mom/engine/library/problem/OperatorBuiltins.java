package dev.mom.engine.library.problem;

import dev.mom.engine.builtin.Builtin;
import dev.mom.engine.builtin.Call;
import dev.mom.engine.value.FunctionValue;
import dev.mom.engine.value.Kind;
import dev.mom.engine.value.Vector;
import dev.mom.linalg.Matrix;
import dev.mom.problem.Point;
import dev.mom.problem.Problem;
import dev.mom.problem.objective.OperatorProblem;
import dev.mom.work.Refusal;
import java.util.List;
import java.util.Map;

/** {@code operator}, which makes a problem of a map whose zero is sought. */
public final class OperatorBuiltins {
  public static final List<Builtin> ALL =
      List.of(
          Builtin.named("operator")
              .doc(
                  "The problem of finding a zero of an operator F, such as a game's. `grad` applies"
                      + " F, and f is |F(x)|^2 / 2.")
              .optional("matrix", Kind.MATRIX, "A square matrix M, for F(x) = M x + offset.")
              .optional("offset", Kind.NUMERIC, "A vector, or one number for each entry.")
              .optional("map", Kind.FUNCTION, "F as a function of x, in place of a matrix.")
              .optional("start", Kind.NUMERIC, "The first iterate. With a matrix it is all ones.")
              .returns(() -> ProblemFields.TYPE)
              .example("operator([[0, 1], [-1, 0]], offset: [2, 3]).minimizer", "[3, -2]")
              .body(call -> ProblemFields.value(operator(call), "operator")));

  private OperatorBuiltins() {}

  private static Problem operator(Call call) {
    if (call.has("matrix") == call.has("map")) {
      throw Refusal.ofArgument("matrix", "give the operator as `matrix` or as `map`, but not both");
    }
    return call.has("map") ? ofFunction(call, call.function("map")) : linear(call);
  }

  private static Problem ofFunction(Call call, FunctionValue map) {
    if (call.has("offset") || !(call.value("start") instanceof Vector start)) {
      throw Refusal.ofArgument(
          "map", "a `map` needs a vector as its `start`, and takes no `offset`");
    }
    return new ObjectiveParts(Map.of("grad", map, "start", start), call.context()).operator();
  }

  private static Problem linear(Call call) {
    Matrix matrix = call.matrix("matrix");
    int dim = matrix.rows();
    if (matrix.columns() != dim) {
      throw Refusal.ofArgument(
          "matrix", "the matrix must be square, but is " + dim + " by " + matrix.columns());
    }
    matrix.forEachStored(
        call.budget(),
        (row, column, entry) -> {
          if (!Double.isFinite(entry)) {
            throw Refusal.ofArgument(
                "matrix", "the matrix must be finite, and row " + row + " is not");
          }
        });
    return OperatorProblem.linear(
        matrix, entries(call, "offset", 0, dim), entries(call, "start", 1, dim));
  }

  private static double[] entries(Call call, String name, double usual, int dim) {
    Point point =
        call.value(name) instanceof Vector vector
            ? Point.of(vector.array())
            : Point.filled(call.has(name) ? call.number(name) : usual);
    return point.checked(name, dim).entries(dim);
  }
}
