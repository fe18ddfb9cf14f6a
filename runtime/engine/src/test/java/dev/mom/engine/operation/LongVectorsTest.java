package dev.mom.engine.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.Mom;
import dev.mom.engine.value.Vector;
import dev.mom.graph.Op;
import dev.mom.work.Budget;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The loops for long vectors must agree with the same work on one number at a time. */
class LongVectorsTest {
  private static final Budget BUDGET = Budget.unlimited(3);
  private static final double[] EDGES = {
    0, -0.0, 1, 2, -1, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 15, 67, 20_485})
  void eachEntryHasTheBitsOfTheOperationOnNumbers(int size) {
    double[] a = withEdges(size);
    double[] b = withEdges(size);
    Vector x = new Vector(a);
    for (Op op : Op.values()) {
      if (op.arity() == 1 && !op.isBitwise()) {
        assertEntries(op, Arithmetic.apply(op, x, BUDGET), size, i -> op.apply(a[i]));
      } else if (op.arity() == 2 && !op.isBitwise()) {
        Object both = Arithmetic.apply(op, x, new Vector(b), BUDGET);
        assertEntries(op, both, size, i -> op.apply(a[i], b[i]));
        assertEntries(op, Arithmetic.apply(op, x, 2.0, BUDGET), size, i -> op.apply(a[i], 2));
        assertEntries(op, Arithmetic.apply(op, 0.3, x, BUDGET), size, i -> op.apply(0.3, a[i]));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 511, 512, 707, 9001})
  void sumsKeepTheirDigitsWhenLargeTermsCancel(int size) {
    double[] a = random.doubles(size, -1, 1).toArray();
    for (int i = 0; i < size / 3; i++) {
      a[i] *= 1e10;
      a[size - 1 - i] = -a[i];
    }
    assertRounds(Reductions.sum(a, BUDGET), a);
    assertRounds(Reductions.absoluteSum(a, BUDGET), Arrays.stream(a).map(Math::abs).toArray());
    double[] b = random.doubles(size).toArray();
    assertRounds(
        Reductions.dot(a, b, BUDGET),
        IntStream.range(0, size).mapToDouble(i -> a[i] * b[i]).toArray());
  }

  @Test
  void aSumThatStaysInRangeInOrderDoesNotOverflow() {
    double[] a = IntStream.range(0, 8192).mapToDouble(i -> i % 2 == 0 ? 1e308 : -1e308).toArray();
    assertThat(Reductions.sum(a, BUDGET)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 600, 4999})
  void anExtremeOrNanIsFoundAnywhere(int at) {
    double[] a = random.doubles(5000).toArray();
    a[at] = 2;
    assertThat(Reductions.extreme(Op.MAX, a, BUDGET)).isEqualTo(2);
    a[at] = -1;
    assertThat(Reductions.extreme(Op.MIN, a, BUDGET)).isEqualTo(-1);
    a[at] = Double.NaN;
    assertThat(Reductions.extreme(Op.MIN, a, BUDGET)).isNaN();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 64, 131, 4200})
  void masksSlicesAndIntermediateResultsAgreeWithComprehensions(int size) {
    String checks =
        """
        let x = [round(sin(i^2), 1) for i in range(n)]
        let y = 2 * x + 1
        let mask = x > -0.5 and not (x >= 0.7) or x == 1
        let plain = [v > -0.5 and v < 0.7 or v == 1 for v in x]
        assert mask == plain and (mask and plain) == plain
        assert (x != 0) == [v != 0 for v in x]
        assert sum(mask) == len([1 for kept in plain if kept])
        assert x[mask] == [x[i] for i in range(n) if plain[i]] and x[mask] == x[plain]
        assert where(mask, y, x) == [if plain[i] { y[i] } else { x[i] } for i in range(n)]
        assert append(mask, "end") == append(plain, "end")
        assert all(x <= 1) and not all(x < x[-1]) and any(x >= x[-1]) and not any(x > 1)
        assert x[::-3] == [x[i] for i in range(n - 1, -1, -3)]
        assert x[1:] == [x[i] for i in range(1, n)]
        assert (y + 1) * y - (3 - y) == [(v + 1) * v - (3 - v) for v in y]
        assert y == [2 * v + 1 for v in x]
        let A = [x, y, x]
        assert (x + 1) * A - (A + y) == [(x + 1) * row - (row + y) for row in A]
        assert sum(A, axis: 0) == x + y + x and A == [x, y, x]
        assert A[::-2, -1] == [x[-1], x[-1]]
        true
        """;
    try (Mom mom = Mom.builder().build()) {
      assertThat(mom.eval("let n = " + size + "\n" + checks).asBoolean()).isTrue();
    }
  }

  @Test
  void aRemainderIsExact() {
    for (int i = 0; i < 20_000; i++) {
      double b = Math.scalb(random.nextDouble(-1, 1), random.nextInt(-20, 20));
      double multiple = Math.scalb(random.nextDouble(-1, 1), random.nextInt(-60, 60));
      double a = b * (i % 2 == 0 ? multiple : Math.rint(multiple));
      double truncated = a % b;
      double expected = truncated != 0 && (a < 0) != (b < 0) ? truncated + b : truncated;
      assertThat(Op.MODULO.apply(a, b)).as("%s %% %s", a, b).isEqualTo(expected);
    }
  }

  private double[] withEdges(int size) {
    return random
        .doubles(size, -3, 3)
        .map(x -> random.nextInt(4) == 0 ? EDGES[random.nextInt(EDGES.length)] : x)
        .toArray();
  }

  private static void assertEntries(Op op, Object actual, int size, IntToDoubleFunction entry) {
    double[] expected = IntStream.range(0, size).mapToDouble(entry).toArray();
    assertThat(Arrays.mismatch(((Vector) actual).array(), expected)).as(op.name()).isEqualTo(-1);
  }

  private static void assertRounds(double sum, double[] terms) {
    double exact =
        Arrays.stream(terms)
            .mapToObj(BigDecimal::new)
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .doubleValue();
    assertThat(sum).isCloseTo(exact, within(Math.ulp(exact)));
  }
}
