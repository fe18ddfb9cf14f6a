package dev.mom.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.junit.jupiter.api.Test;

class QuantilesTest {
  private static final double[] LEVELS = {0.05, 0.5, 0.95};
  private static final List<DoubleUnaryOperator> SHAPES =
      List.of(z -> z * z, z -> 1400 + 1e-6 * z, z -> -z * z, z -> Math.exp(20 * z), z -> z * z * z);

  @Property(tries = 40, seed = "1")
  void aShortStreamIsExact(@ForAll long seed, @ForAll @IntRange(min = 1, max = 512) int count) {
    double[] values = new Random(seed).doubles(count).toArray();
    Percentile reference = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
    assertThat(quantiles(values))
        .containsExactly(
            Arrays.stream(LEVELS).map(level -> reference.evaluate(values, 100 * level)).toArray(),
            within(1e-12));
  }

  @Property(tries = 20, seed = "1")
  void aLongStreamIsRightToAFractionOfAPercent(
      @ForAll long seed, @ForAll @IntRange(max = 4) int shape) {
    Random random = new Random(seed);
    double[] values = new double[50_000];
    Arrays.setAll(values, i -> SHAPES.get(shape).applyAsDouble(random.nextGaussian()));
    double[] found = quantiles(values);
    for (int i = 0; i < LEVELS.length; i++) {
      double quantile = found[i];
      double below = Arrays.stream(values).filter(value -> value < quantile).count();
      assertThat(below / values.length).isCloseTo(LEVELS[i], within(0.002));
    }
  }

  @Test
  void equalAndInfiniteValuesStayAsTheyAre() {
    double[] values = new double[2000];
    Arrays.setAll(values, i -> i % 10 == 0 ? Double.POSITIVE_INFINITY : 50.5);
    assertThat(quantiles(values)).containsExactly(50.5, 50.5, Double.POSITIVE_INFINITY);
  }

  private static double[] quantiles(double[] values) {
    Quantiles quantiles = new Quantiles(values.length);
    for (int from = 0; from < values.length; from += 100) {
      double[] some = Arrays.copyOfRange(values, from, from + 100);
      quantiles.add(some, Math.min(100, values.length - from), new int[100]);
    }
    return quantiles.at(LEVELS);
  }
}
