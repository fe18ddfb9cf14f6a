package dev.mom.problem.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.data.Dataset;
import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.kernel.CompiledFunction;
import dev.mom.linalg.DenseMatrix;
import dev.mom.linalg.Matrix;
import dev.mom.linalg.SparseMatrix;
import dev.mom.linalg.product.Matrices;
import dev.mom.problem.Model;
import dev.mom.problem.network.Network.Criterion;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkLossTest {
  private static final Budget BUDGET = Budget.unlimited(1);
  private static final double RIDGE = 0.1;

  static IntStream seeds() {
    return IntStream.range(0, 12);
  }

  /** The sizes leave partial vectors, tiles and blocks, and some pass a whole tile. */
  @ParameterizedTest
  @MethodSource("seeds")
  void fAndItsSlopeOverABatchAreThoseOfPlainLoops(int seed) {
    Random random = new Random(seed);
    Dataset data = data(40, seed == 5 ? 400 : 1 + random.nextInt(30), seed % 4 == 3, random);
    List<Integer> hidden =
        seed == 1 ? List.of(400, 3) : random.ints(seed % 5 % 3, 1, 30).boxed().toList();
    Network.Settings settings =
        new Network.Settings(
            hidden,
            List.of(Activation.values()).get(seed % 3),
            seed < 6 ? Criterion.CROSS_ENTROPY : Criterion.SQUARED,
            RIDGE,
            false,
            seed,
            null);
    LayeredModel model = (LayeredModel) Network.of(data, settings, BUDGET);
    int[] rows = random.ints(seed == 0 ? 1 : 1 + random.nextInt(300), 0, 40).toArray();
    Node batch = Node.data(Arrays.stream(rows).mapToDouble(row -> row + 0.5).toArray());
    double[] x = model.start();
    double f = plainLoss(model.parts(), settings, data, rows, x);
    assertThat(at(point -> model.batchValue(point, batch), x, BUDGET)[0])
        .isCloseTo(f, within(1e-13 * f));

    double[] gradient = at(point -> model.batchGradient(point, batch), x, BUDGET);
    double[] move = random.doubles(x.length, -1e-7, 1e-7).toArray();
    double[] ahead = IntStream.range(0, x.length).mapToDouble(i -> x[i] + move[i]).toArray();
    double[] behind = IntStream.range(0, x.length).mapToDouble(i -> x[i] - move[i]).toArray();
    double change =
        plainLoss(model.parts(), settings, data, rows, ahead)
            - plainLoss(model.parts(), settings, data, rows, behind);
    assertThat(IntStream.range(0, x.length).mapToDouble(i -> 2 * gradient[i] * move[i]).sum())
        .isCloseTo(change, within(1e-13 * f));
  }

  /** With one feature that is 1, the weights are the outputs. Only their differences count. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 200, -290, 310, -5000, 1e6})
  void theCrossEntropyKeepsItsDigitsAtOutputsOfAnySize(double shift) {
    NetworkLoss loss =
        new NetworkLoss(
            new Layers(List.of(1, 2), false, Activation.RELU),
            new DenseMatrix(1, 1, new double[] {1}),
            new double[] {0},
            true);
    for (double lead : new double[] {-800, -80, -1, 0, 1, 80}) {
      double[] x = {shift + lead, shift};
      double f = Math.max(0, -lead) + Math.log1p(Math.exp(-Math.abs(lead)));
      double slope = 1 / (1 + Math.exp(lead));
      assertThat(at(loss::value, x, BUDGET)[0]).isCloseTo(f, within(1e-13 * f));
      assertThat(at(loss::gradient, x, BUDGET))
          .containsExactly(new double[] {-slope, slope}, within(1e-14 * slope));
    }
  }

  @Test
  void aFullPassGivesTheSameBitsOnAnyNumberOfThreads() {
    Network.Settings settings =
        new Network.Settings(
            List.of(40), Activation.TANH, Criterion.CROSS_ENTROPY, 0, false, 1, null);
    Model model = Network.of(data(3001, 50, false, new Random(1)), settings, BUDGET);
    UnaryOperator<Node> both = x -> Node.concat(List.of(model.gradient(x), model.value(x)));
    assertThat(at(both, model.start(), Budget.unlimited(3)))
        .isEqualTo(at(both, model.start(), BUDGET));
    assertThat(model.parts())
        .containsExactly(
            Shape.matrix(40, 50), Shape.vector(40), Shape.matrix(3, 40), Shape.vector(3));
  }

  private static double[] at(UnaryOperator<Node> function, double[] x, Budget budget) {
    Node input = Node.input(x.length);
    return new CompiledFunction(input, function.apply(input)).apply(x, budget);
  }

  private static Dataset data(int rows, int columns, boolean sparse, Random random) {
    double[] entries = random.doubles((long) rows * columns, -3, 3).toArray();
    Matrix features = new DenseMatrix(rows, columns, entries);
    if (sparse) {
      int[] starts = IntStream.rangeClosed(0, rows).map(row -> row / 2).toArray();
      features =
          new SparseMatrix(columns, starts, random.ints(rows, 0, columns).toArray(), entries);
    }
    return new Dataset(features, IntStream.range(0, rows).mapToDouble(row -> row % 3).toArray());
  }

  private static double plainLoss(
      List<Shape> parts, Network.Settings settings, Dataset data, int[] rows, double[] x) {
    double sum = 0;
    for (int row : rows) {
      double[] units = data.features().row(row);
      for (int part = 0, at = 0; part < parts.size(); part += 2) {
        Shape shape = parts.get(part);
        double[] inputs =
            part == 0
                ? units
                : Arrays.stream(units).map(z -> activated(settings.activation(), z)).toArray();
        double[] weights = Arrays.copyOfRange(x, at, at + shape.size());
        units =
            Matrices.times(new DenseMatrix(shape.rows(), shape.columns(), weights), inputs, BUDGET);
        at += shape.size();
        for (int unit = 0; unit < units.length; unit++) {
          units[unit] += x[at++];
        }
      }
      double target = data.targets()[row];
      sum +=
          settings.criterion() == Criterion.SQUARED
              ? Math.pow(units[0] - target, 2) / 2
              : Math.log(Arrays.stream(units).map(Math::exp).sum()) - units[(int) target];
    }
    return sum / rows.length + RIDGE / 2 * Arrays.stream(x).map(each -> each * each).sum();
  }

  private static double activated(Activation activation, double z) {
    return switch (activation) {
      case RELU -> Math.max(z, 0);
      case TANH -> Math.tanh(z);
      case GELU -> z * Erf.erfc(-z / Math.sqrt(2)) / 2;
    };
  }
}
