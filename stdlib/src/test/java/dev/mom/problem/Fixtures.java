package dev.mom.problem;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.DenseMatrix;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;

/** What the tests of problems share. */
final class Fixtures {
  static final Budget BUDGET = Budget.unlimited(2);

  private Fixtures() {}

  static DenseMatrix matrix(double[][] rows) {
    double[] entries = Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    return new DenseMatrix(rows.length, rows[0].length, entries);
  }

  static double[] numbers(int count, long seed) {
    return new Random(seed).doubles(count, -1, 1).toArray();
  }

  static Dataset randomData(int rows, int columns) {
    return new Dataset(
        new DenseMatrix(rows, columns, numbers(rows * columns, 1)),
        Arrays.stream(numbers(rows, 2)).map(Math::signum).toArray());
  }

  static double[] at(UnaryOperator<Node> function, double... x) {
    Node input = Node.input(x.length);
    return new CompiledFunction(input, function.apply(input)).apply(x, BUDGET);
  }

  static double mu(Problem problem) {
    return problem.strongConvexity(BUDGET).orElseThrow();
  }

  static double smoothness(Problem problem) {
    return problem.smoothness(BUDGET).orElseThrow();
  }

  static double[] minimizer(Problem problem) {
    return problem.minimizer(BUDGET).orElseThrow();
  }
}
