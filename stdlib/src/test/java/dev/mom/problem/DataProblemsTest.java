package dev.mom.problem;

import static dev.mom.problem.Fixtures.BUDGET;
import static dev.mom.problem.Fixtures.at;
import static dev.mom.problem.Fixtures.matrix;
import static dev.mom.problem.Fixtures.minimizer;
import static dev.mom.problem.Fixtures.mu;
import static dev.mom.problem.Fixtures.numbers;
import static dev.mom.problem.Fixtures.randomData;
import static dev.mom.problem.Fixtures.smoothness;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mom.data.Dataset;
import dev.mom.graph.Gradient;
import dev.mom.graph.Node;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.Vectors;
import dev.mom.problem.network.SoftmaxRegression;
import dev.mom.problem.objective.MatrixFactorization;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DataProblemsTest {
  private static Dataset data(double[][] rows, double... targets) {
    return new Dataset(matrix(rows), targets);
  }

  private static List<RowProblem> all() {
    Dataset data = randomData(300, 11);
    int[] users = new Random(1).ints(50, 0, 6).toArray();
    int[] items = new Random(2).ints(50, 0, 4).toArray();
    return List.of(
        DataModels.leastSquares(data, 0.1),
        DataModels.logistic(data, 0.1, BUDGET),
        DataModels.lasso(data, 0.1, 0),
        new MatrixFactorization(users, items, numbers(50, 3), 2, 0.1, 1, null, BUDGET));
  }

  @Test
  void gradientsAreTheValuesDifferences() {
    for (RowProblem problem : all()) {
      double[] x = numbers(problem.dim(), 4);
      double[] direction = numbers(problem.dim(), 5);
      Node step = Node.data(direction).times(1e-6);
      double change =
          at(y -> problem.value(y.plus(step)).minus(problem.value(y.minus(step))), x)[0];
      double[] gradient = at(problem::gradient, x);
      assertThat(Vectors.dot(gradient, direction)).isCloseTo(change / 2e-6, within(1e-8));
      assertThat(at(y -> Gradient.of(problem.value(y), y), x))
          .containsExactly(gradient, within(1e-14));
    }
  }

  @Test
  void aBatchOfEveryRowTwiceGivesTheGradient() {
    for (RowProblem problem : all()) {
      double[] x = numbers(problem.dim(), 4);
      Node batch =
          Node.data(IntStream.range(0, 2 * problem.rows()).mapToDouble(i -> i / 2.0).toArray());
      assertThat(at(y -> problem.batchGradient(y, batch), x))
          .containsExactly(at(problem::gradient, x), within(1e-13));
    }
  }

  @Test
  void aDenseHessianIsTheGradientsDifferences() {
    Random random = new Random(6);
    int[] starts = IntStream.rangeClosed(0, 300).map(row -> 2 * row).toArray();
    int[] columns = IntStream.range(0, 600).map(i -> i % 2 * 40 + random.nextInt(40)).toArray();
    double[] classes = random.ints(300, 0, 3).asDoubleStream().toArray();
    for (Matrix features :
        List.of(
            randomData(300, 11).features(),
            new SparseMatrix(80, starts, columns, numbers(600, 7)))) {
      Dataset two = new Dataset(features, randomData(300, 1).targets());
      for (Problem problem :
          List.of(
              DataModels.leastSquares(two, 0.1),
              DataModels.logistic(two, 0.1, BUDGET),
              SoftmaxRegression.of(
                  new Dataset(features, classes), 0.1, false, Point.ZEROS, BUDGET))) {
        double[] x = numbers(problem.dim(), 4);
        double[] direction = numbers(problem.dim(), 5);
        Node step = Node.data(direction).times(1e-5);
        double[] change =
            at(y -> problem.gradient(y.plus(step)).minus(problem.gradient(y.minus(step))), x);
        double[][] hessian = problem.denseHessian().orElseThrow().at(x, BUDGET);
        for (int i = 0; i < x.length; i++) {
          assertThat(Vectors.dot(hessian[i], direction)).isCloseTo(change[i] / 2e-5, within(1e-9));
        }
      }
    }
  }

  @Test
  void equalColumnsShareTheirWeight() {
    Problem twice =
        DataModels.leastSquares(data(new double[][] {{1, 1}, {2, 2}, {3, 3}}, 2, 4, 6), 0);
    assertThat(mu(twice)).isZero();
    assertThat(smoothness(twice)).isCloseTo(28.0 / 3, within(1e-13));
    assertThat(minimizer(twice)).containsExactly(new double[] {1, 1}, within(1e-14));
  }

  @Test
  void aTinyColumnKeepsItsEigenvalueAndItsWeight() {
    // X'X is [[2, 1e-20], [1e-20, 2e-40]], whose determinant is 3e-40.
    Problem graded =
        DataModels.leastSquares(data(new double[][] {{1, 0}, {1, 1e-20}, {0, 1e-20}}, 1, 3, 2), 0);
    assertThat(mu(graded) * 1e40).isCloseTo(0.5, within(1e-13));
    assertThat(minimizer(graded)[1] / 1e20).isCloseTo(2, within(1e-13));
  }

  @Test
  void minimizersAreStationaryInEveryShape() {
    for (int[] shape : new int[][] {{20_000, 12}, {30, 30}, {20, 600}, {700, 300}}) {
      Dataset data = randomData(shape[0], shape[1]);
      for (Problem problem :
          List.of(
              DataModels.leastSquares(data, 0),
              DataModels.leastSquares(data, 0.01),
              DataModels.logistic(data, 1e-4, BUDGET))) {
        double[] x = minimizer(problem);
        assertThat(Vectors.largest(at(problem::gradient, x)))
            .isLessThan(1e-14 * (1 + Vectors.norm(x)));
        assertThat(problem.minimum(BUDGET).orElseThrow())
            .isCloseTo(at(problem::value, x)[0], within(1e-13));
      }
    }
  }

  @Test
  void iteratedBoundsEncloseTheSpectrum() {
    Quadratic fit = DataModels.leastSquares(randomData(700, 300), 0);
    Spectrum spectrum = fit.spectrum(BUDGET);
    assertThat(smoothness(fit) / spectrum.largest()).isBetween(1.0, 1 + 1e-9);
    assertThat(mu(fit) / spectrum.smallest()).isBetween(0.99, 1 + 1e-12);
  }

  @Test
  void theLassoMeetsItsOptimalityConditions() {
    for (int[] shape : new int[][] {{200, 20}, {30, 300}, {40, 1500}}) {
      for (double weight : new double[] {1e-3, 0.03, 5}) {
        Problem lasso = DataModels.lasso(randomData(shape[0], shape[1]), weight, 0);
        double[] x = minimizer(lasso);
        double[] gradient = at(lasso::gradient, x);
        for (int i = 0; i < x.length; i++) {
          assertThat(gradient[i])
              .isCloseTo(-weight * Math.signum(x[i]), within(x[i] == 0 ? weight : 1e-13));
        }
      }
    }
  }

  @Test
  void logisticHasAMinimumOnlyWhereTheLabelsOverlap() {
    Problem mixed =
        DataModels.logistic(data(new double[][] {{1}, {1}, {1}, {90}}, 2, 2, 1, 2), 0, BUDGET);
    assertThat(minimizer(mixed)[0]).isCloseTo(Math.log(2), within(1e-14));
    for (Dataset separable :
        List.of(
            data(new double[][] {{1}, {-2}}, 1, 0),
            data(new double[][] {{1, 0}, {1, 0}, {1, 0}, {0.3, 1}}, 1, 1, 0, 1),
            randomData(10, 30))) {
      assertThat(DataModels.logistic(separable, 0, BUDGET).minimum(BUDGET)).isEmpty();
    }
    assertThatThrownBy(
            () -> DataModels.logistic(data(new double[][] {{1}, {1}, {1}}, 0, 1, 2), 0, BUDGET))
        .hasMessageContaining("third label");
  }

  @Test
  void aLargeSparseFitIsSolvedToRounding() {
    // Row i is x[i] + x[i + 1] / 2 = y[i], around a circle, and the targets are those of x = sin.
    int size = 1500;
    int[] starts = IntStream.rangeClosed(0, size).map(row -> 2 * row).toArray();
    int[] columns = new int[2 * size];
    double[] entries = new double[2 * size];
    double[] targets = new double[size];
    for (int row = 0; row < size; row++) {
      int next = (row + 1) % size;
      columns[2 * row] = Math.min(row, next);
      columns[2 * row + 1] = Math.max(row, next);
      entries[2 * row] = row < next ? 1 : 0.5;
      entries[2 * row + 1] = row < next ? 0.5 : 1;
      targets[row] = Math.sin(row) + Math.sin(next) / 2;
    }
    Dataset data = new Dataset(new SparseMatrix(size, starts, columns, entries), targets);
    double[] found = DataModels.leastSquares(data, 0).minimizer(Budget.unlimited(1)).orElseThrow();
    assertThat(found)
        .containsExactly(IntStream.range(0, size).mapToDouble(Math::sin).toArray(), within(1e-13));
  }
}
