package dev.mom.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.kernel.CompiledFunction;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.distribution.UniformRealDistribution;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.inference.KolmogorovSmirnovTest;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.simple.RandomSource;
import org.junit.jupiter.api.Test;

class DrawsTest {
  private static final Budget BUDGET = Budget.unlimited(1);
  private static final int STEPS = 20_000;

  @Test
  void theStreamIsSplitMix64() {
    long gamma = 0x9e3779b97f4a7c15L;
    long before = 42 + (Double.doubleToLongBits(0x1p52) - 1) * gamma;
    UniformRandomProvider reference = RandomSource.SPLIT_MIX_64.create(before);
    for (double bits : apply(k -> Draws.drawn(Draws.bits(42), k), 0, 1, 2, 3)) {
      assertThat(Double.doubleToRawLongBits(bits)).isEqualTo(reference.nextLong());
    }
  }

  @Test
  void theLogarithmIsRightToRounding() {
    double[] u = new Random(1).doubles(5000).map(x -> Math.pow(x, 5)).toArray();
    u[0] = 0x1p-53;
    u[1] = 1 - 0x1p-53;
    u[2] = Math.sqrt(0.5);
    double[] logs = apply(Draws::minusTwoLog, u);
    for (int i = 0; i < u.length; i++) {
      assertThat(logs[i]).isCloseTo(-2 * StrictMath.log(u[i]), withinPercentage(1e-13));
    }
  }

  @Test
  void theCosineIsRightToRounding() {
    long[] bits = new Random(2).longs(5000).map(x -> x & ~(1L << 62)).toArray();
    double[] patterns = Arrays.stream(bits).mapToDouble(Double::longBitsToDouble).toArray();
    double[] across = apply(Draws::cosine, patterns);
    for (int i = 0; i < bits.length; i++) {
      double angle = (bits[i] >>> 12) * 0x1p-52 * Math.PI / 2;
      assertThat(across[i]).isCloseTo(Math.cos(angle) * (1 - 2 * (bits[i] & 1)), within(6e-16));
    }
  }

  @Test
  void eachLawPassesKolmogorovAndSmirnovsTest() {
    assertLaw(draws -> draws.normal(3), new NormalDistribution());
    assertLaw(draws -> draws.uniform(3), new UniformRealDistribution());
    assertLaw(draws -> draws.studentT(3, 2.5), new TDistribution(2.5));
    assertLaw(draws -> draws.studentT(3, 1e14), new NormalDistribution());
  }

  @Test
  void coordinatesDrawsStepsPathsAndSeedsAreUncorrelated() {
    Function<Draws, Node> twoDraws = d -> Node.concat(List.of(d.normal(3), d.normal(2)));
    double[][] first = sample(twoDraws, 0, 1, 0);
    double[][] nextPath = sample(twoDraws, 0, 8, 1);
    double[][] nextSeed = sample(twoDraws, 1, 1, 0);
    double[][] all = new double[STEPS - 1][];
    for (int k = 0; k < all.length; k++) {
      double[] row =
          List.of(first[k], first[k + 1], nextPath[k], nextSeed[k]).stream()
              .flatMapToDouble(Arrays::stream)
              .toArray();
      all[k] = Arrays.copyOf(row, 2 * row.length);
      for (int i = 0; i < row.length; i++) {
        all[k][row.length + i] = row[i] * row[i];
      }
    }
    double[][] correlations = new PearsonsCorrelation(all).getCorrelationMatrix().getData();
    for (int i = 0; i < correlations.length; i++) {
      for (int j = 0; j < i; j++) {
        double sigmas = i == j + correlations.length / 2 ? 12 : 4.5;
        assertThat(correlations[i][j]).isCloseTo(0, within(sigmas / Math.sqrt(STEPS)));
      }
    }
  }

  @Test
  void aPathDrawsTheSameNumbersInAnyBlock() {
    assertThat(sample(d -> d.normal(11), 5, 16, 3)).isEqualTo(sample(d -> d.normal(11), 5, 1, 3));
  }

  private static void assertLaw(Function<Draws, Node> draw, RealDistribution law) {
    double[] all = Arrays.stream(sample(draw, 7, 1, 0)).flatMapToDouble(Arrays::stream).toArray();
    double distance = new KolmogorovSmirnovTest().kolmogorovSmirnovStatistic(law, all);
    // The critical value at the 0.1% level.
    assertThat(distance).isLessThan(1.95 / Math.sqrt(all.length));
  }

  private static double[][] sample(Function<Draws, Node> draw, long seed, int lanes, int path) {
    Node number = Node.input(Shape.NUMBER);
    KernelProgram program =
        new KernelProgram(List.of(number), List.of(), List.of(draw.apply(new Draws(seed, number))));
    Kernel kernel = new Kernel(new KernelPlan(program, lanes, BUDGET), BUDGET);
    kernel.useVectors();
    kernel.input(number).write(path % lanes, path);
    kernel.start();
    double[][] rows = new double[STEPS][];
    for (int k = 0; k < rows.length; k++) {
      kernel.advance(1);
      rows[k] = kernel.output(0).vector(path % lanes);
    }
    return rows;
  }

  private static double[] apply(UnaryOperator<Node> function, double... arguments) {
    Node input = Node.input(arguments.length);
    return new CompiledFunction(input, function.apply(input)).apply(arguments, BUDGET);
  }
}
