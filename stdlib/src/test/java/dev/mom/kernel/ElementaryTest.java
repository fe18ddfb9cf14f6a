package dev.mom.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.graph.Node;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ElementaryTest {
  private static final Budget BUDGET = Budget.unlimited(1);
  private static final double[] EDGES = {
    0,
    Double.MIN_VALUE,
    1e-310,
    Double.MIN_NORMAL,
    1e-200,
    0x1p-53,
    1 - 0x1p-53,
    1,
    1 + 0x1p-52,
    20,
    37,
    699.9,
    700.1,
    708.4,
    709.78,
    709.79,
    740,
    745.1,
    745.2,
    1e4,
    0x1p20,
    Double.MAX_VALUE,
    Double.POSITIVE_INFINITY,
    Double.NaN
  };

  @Test
  void exponentialsAndLogarithmsAreRightOverTheWholeRange() {
    double[] points = points(Double.MAX_VALUE);
    assertClose(Op.EXP, StrictMath::exp, points);
    assertClose(Op.EXPM1, StrictMath::expm1, points);
    assertClose(Op.TANH, StrictMath::tanh, points);
    assertClose(Op.LOG, StrictMath::log, points);
    assertClose(Op.LOG1P, StrictMath::log1p, points);
  }

  @Test
  void sinesAreRightEvenNearTheirZeros() {
    double[] nearZeros = IntStream.range(0, 2000).mapToDouble(n -> n * 331 * Math.PI / 2).toArray();
    for (double[] points : List.of(points(0x1p20), nearZeros)) {
      assertClose(Op.SIN, StrictMath::sin, points);
      assertClose(Op.COS, StrictMath::cos, points);
    }
  }

  @Test
  void aHugeAngleKeepsItsSine() {
    double[] angles = IntStream.range(7, 300).mapToDouble(n -> Math.pow(-10, n)).toArray();
    assertThat(compiled(Op.SIN, angles, false))
        .containsExactly(DoubleStream.of(angles).map(StrictMath::sin).toArray(), within(1e-15));
  }

  @Test
  void valuesThatAreExactOnPaperAreExact() {
    double[] zeros = new double[9];
    double[] ones = DoubleStream.of(zeros).map(zero -> 1).toArray();
    assertThat(compiled(Op.EXP, zeros, false)).containsOnly(1);
    assertThat(compiled(Op.COS, zeros, false)).containsOnly(1);
    assertThat(compiled(Op.LOG, ones, false)).containsOnly(0);
  }

  private static double[] points(double largest) {
    Random random = new Random(1);
    DoubleStream drawn =
        DoubleStream.concat(
            DoubleStream.concat(random.doubles(2000, 0, 3), random.doubles(1000, 0, 750)),
            random.doubles(1000, -745, 710).map(Math::exp));
    return DoubleStream.concat(DoubleStream.of(EDGES), drawn)
        .filter(x -> x <= largest || !Double.isFinite(x))
        .flatMap(x -> DoubleStream.of(x, -x))
        .toArray();
  }

  private static void assertClose(Op op, DoubleUnaryOperator reference, double[] points) {
    double[] values = compiled(op, points, false);
    assertThat(compiled(op, points, true)).isEqualTo(values);
    for (int i = 0; i < points.length; i++) {
      double expected = reference.applyAsDouble(points[i]);
      double allowed = Double.isFinite(expected) ? 3 * Math.ulp(expected) : 0;
      assertThat(values[i]).as("%s of %s", op, points[i]).isCloseTo(expected, within(allowed));
    }
  }

  private static double[] compiled(Op op, double[] points, boolean onVectors) {
    Node input = Node.input(points.length);
    KernelProgram program = new KernelProgram(List.of(input), List.of(), List.of(input.map(op)));
    Kernel kernel = new Kernel(new KernelPlan(program, 1, BUDGET), BUDGET);
    if (onVectors) {
      kernel.useVectors();
    }
    kernel.input(input).write(0, points);
    kernel.start();
    return kernel.output(0).vector(0);
  }
}
