package dev.mom.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RadixSortTest {
  private static final double[] ODD = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -Double.MIN_VALUE
  };

  @Property(seed = "1", tries = 100)
  void agreesWithAStableSort(@ForAll @IntRange(max = 5000) int size, @ForAll long seed) {
    assertSorts(size, seed, 1);
  }

  @Example
  void threadsShareALongList() {
    assertSorts(40_000, 1, 3);
  }

  private static void assertSorts(int size, long seed, int threads) {
    Random random = new Random(seed);
    double[] numbers = new double[size];
    Arrays.setAll(
        numbers,
        i ->
            switch (random.nextInt(4)) {
              case 0 -> ODD[random.nextInt(ODD.length)];
              case 1 -> Double.longBitsToDouble(random.nextLong());
              case 2 -> -1 + random.nextInt(3000) * Math.ulp(1.0);
              default -> random.nextGaussian();
            });
    int[] expected =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> numbers[i] + 0.0))
            .mapToInt(i -> i)
            .toArray();
    assertThat(RadixSort.of(numbers, Budget.unlimited(threads))).isEqualTo(expected);
  }
}
