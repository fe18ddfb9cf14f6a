package dev.mom.noise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mom.graph.Node;
import dev.mom.graph.Operator;
import dev.mom.work.Budget;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShuffledRowsTest {
  /** Reads batches through the operator's code, as a kernel does. */
  private static final class Loader {
    final int rows;
    final int size;
    final int batches;
    final Operator.Code code;
    final double[] memory;

    Loader(int rows, int size) {
      this.rows = rows;
      this.size = size;
      batches = (rows - 1) / size + 1;
      Operator operator = new ShuffledRows(rows, size, batches);
      code = operator.prepare(Node.call(operator, size, Node.ZERO, Node.STEP), Budget.unlimited());
      memory = new double[2 + size];
    }

    int[] batch(long key, long step) {
      memory[0] = Double.longBitsToDouble(key);
      memory[1] = (double) step;
      code.apply(memory, new int[] {0, 1}, 2);
      int[] batch = new int[Math.min(size, rows - (int) (step % batches) * size)];
      Arrays.setAll(batch, i -> (int) memory[2 + i]);
      return batch;
    }

    int[] epoch(long key, long epoch) {
      return IntStream.range(0, batches)
          .flatMap(batch -> Arrays.stream(batch(key, epoch * batches + batch)))
          .toArray();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "2, 1",
    "3, 2",
    "7, 3",
    "1023, 32",
    "1024, 1000",
    "1025, 1",
    "1025, 1024",
    "2047, 7",
    "2048, 32",
    "2049, 513",
    "4097, 100",
    "65537, 33",
    "300007, 4096"
  })
  void everyRowComesOnceAnEpoch(int rows, int size) {
    Loader loader = new Loader(rows, size);
    for (long epoch : new long[] {0, 1, 1L << 33}) {
      int[] order = loader.epoch(5, epoch);
      Arrays.sort(order);
      assertThat(Arrays.equals(order, IntStream.range(0, rows).toArray())).isTrue();
    }
  }

  @Test
  void theMostRowsThatAnArrayHoldsNeedNoTable() {
    Loader loader = new Loader(Integer.MAX_VALUE, 1000);
    for (long step : new long[] {0, loader.batches - 1}) {
      int[] batch = loader.batch(1, step);
      assertThat(batch).doesNotHaveDuplicates();
      assertThat(Arrays.stream(batch).min().orElseThrow()).isBetween(0, Integer.MAX_VALUE / 20);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 5000})
  void aBatchDoesNotDependOnWhatWasReadBefore(int rows) {
    Loader used = new Loader(rows, 7);
    for (long step : new long[] {900, 3, 899, 0, 715, 714, 3}) {
      used.batch(step % 2 + 1, step);
      assertThat(used.batch(1, step)).isEqualTo(new Loader(rows, 7).batch(1, step));
    }
  }

  @Test
  void allOrdersOfFiveRowsAreEquallyLikely() {
    Loader loader = new Loader(5, 2);
    int[] counts = new int[100_000];
    for (int epoch = 0; epoch < 24_000; epoch++) {
      counts[Arrays.stream(loader.epoch(3, epoch)).reduce(0, (code, row) -> 10 * code + row)]++;
    }
    int[] seen = Arrays.stream(counts).filter(count -> count > 0).toArray();
    assertThat(seen).hasSize(120);
    assertEven(seen);
  }

  /** Just past the table's size the grid is smallest, and so at its weakest. */
  @ParameterizedTest
  @ValueSource(ints = {1025, 2049})
  void rowsAndTheirOffsetsAreUniformInALargeOrder(int rows) {
    Loader loader = new Loader(rows, 128);
    int[][] first = new int[10 * rows][];
    Arrays.setAll(first, epoch -> loader.batch(9, (long) epoch * loader.batches));
    assertEven(count(first, rows, batch -> batch[0]));
    for (int apart : new int[] {1, 2, 32, 33, 64}) {
      assertEven(count(first, rows - 1, batch -> Math.floorMod(batch[apart] - batch[0], rows) - 1));
      assertEven(count(first, 16, batch -> ((batch[apart] ^ batch[0]) >> 1) & 15));
    }
  }

  /** Sampling without replacement shrinks the variance of a mean by (n - size) / (n - 1). */
  @ParameterizedTest
  @CsvSource({"10, 4", "1025, 32", "1500, 750"})
  void aBatchsMeanHasTheVarianceOfSamplingWithoutReplacement(int rows, int size) {
    Loader loader = new Loader(rows, size);
    int epochs = 8000;
    double squares = 0;
    for (long epoch = 0; epoch < epochs; epoch++) {
      double mean = Arrays.stream(loader.batch(4, epoch * loader.batches)).average().orElseThrow();
      squares += Math.pow(mean - (rows - 1) / 2.0, 2);
    }
    double variance = (rows + 1.0) * (rows - size) / (12 * size);
    assertThat(Math.abs(squares / epochs / variance - 1)).isLessThan(4 * Math.sqrt(2.0 / epochs));
  }

  private static int[] count(int[][] batches, int cells, ToIntFunction<int[]> cell) {
    int[] counts = new int[cells];
    Arrays.stream(batches).forEach(batch -> counts[cell.applyAsInt(batch)]++);
    return counts;
  }

  /** Pearson's statistic is within 4.5 standard deviations of its mean. */
  private static void assertEven(int[] counts) {
    double expected = Arrays.stream(counts).average().orElseThrow();
    double statistic =
        Arrays.stream(counts).mapToDouble(it -> Math.pow(it - expected, 2) / expected).sum();
    int freedom = counts.length - 1;
    assertThat(Math.abs(statistic - freedom)).isLessThan(4.5 * Math.sqrt(2.0 * freedom));
  }
}
