package dev.mom.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mom.graph.Node;
import dev.mom.graph.Shape;
import dev.mom.kernel.Kernel;
import dev.mom.kernel.KernelPlan;
import dev.mom.kernel.KernelProgram;
import dev.mom.work.Budget;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;

class ZigguratTest {
  private static final int SHARES = 2048;
  private static final double SIGNIFICANCE = 1e-3;

  @Test
  void eachRectangleHoldsOneShareOfTheArea() {
    double below = 0;
    for (int i = 0; Ziggurat.isRectangle(i); i++) {
      double x = Ziggurat.width(i);
      double top = Math.exp(-x * x / 2) * Math.sqrt(2 / Math.PI);
      assertThat(x * (top - below) * SHARES).isCloseTo(1, within(1e-11));
      below = top;
    }
  }

  /** A million of these stand for 700 million draws, and so test the law out to 5.6. */
  @Test
  void theUncoveredPartIsWhatTheRectanglesLeaveOfTheNormalLaw() {
    double[] edges = {
      0, .03, .06, .1, .15, .3, .6, 1, 1.5, 2, 3, 3.5, 3.8, 4, 4.2, 4.5, 5, 5.3, 5.6
    };
    long[] counts = new long[edges.length];
    SplittableRandom seeds = new SplittableRandom(1);
    for (int i = 0; i < 1_000_000; i++) {
      counts[cell(Ziggurat.uncovered(seeds.nextLong() | (SHARES - 1)), edges)]++;
    }
    assertFit(counts, chances(edges, x -> beyond(x) - coveredBeyond(x)));
  }

  @Test
  void theTwoNumbersOfOneDrawAreIndependentAndNormal() {
    double[] edges = {Double.NEGATIVE_INFINITY, -2.5, -1.5, -.7, -.2, 0, .2, .7, 1.5, 2.5};
    int pairs = 1000;
    Budget budget = Budget.unlimited(1);
    Node path = Node.input(Shape.NUMBER);
    List<Node> draw = List.of(new Draws(3, path).normal(2 * pairs));
    Kernel kernel =
        new Kernel(
            new KernelPlan(new KernelProgram(List.of(path), List.of(), draw), 1, budget), budget);
    long[] counts = new long[edges.length * edges.length];
    double[] far = {0, 3, 3.5, 4, 4.3};
    long[] sizes = new long[far.length];
    kernel.start();
    for (int k = 0; k < 2000; k++) {
      kernel.advance(1);
      double[] z = kernel.output(0).vector(0);
      for (int i = 0; i < pairs; i++) {
        counts[cell(z[i], edges) * edges.length + cell(z[pairs + i], edges)]++;
        sizes[cell(Math.abs(z[i]), far)]++;
        sizes[cell(Math.abs(z[pairs + i]), far)]++;
      }
    }
    double[] each = chances(edges, x -> beyond(x) / 2);
    double[] joint = new double[counts.length];
    for (int i = 0; i < joint.length; i++) {
      joint[i] = each[i / edges.length] * each[i % edges.length];
    }
    assertFit(counts, joint);
    assertFit(sizes, chances(far, ZigguratTest::beyond));
  }

  /** Twice the chance that a standard normal number exceeds x. */
  private static double beyond(double x) {
    return Erf.erfc(x / Math.sqrt(2));
  }

  private static double coveredBeyond(double x) {
    double shares = 0;
    for (int i = 0; Ziggurat.isRectangle(i); i++) {
      shares += Math.max(0, 1 - x / Ziggurat.width(i));
    }
    return shares / SHARES;
  }

  private static double[] chances(double[] edges, DoubleUnaryOperator beyond) {
    double[] chances = new double[edges.length];
    for (int i = 0; i < edges.length; i++) {
      double further = i + 1 < edges.length ? beyond.applyAsDouble(edges[i + 1]) : 0;
      chances[i] = beyond.applyAsDouble(edges[i]) - further;
    }
    return chances;
  }

  private static int cell(double x, double[] edges) {
    int cell = edges.length - 1;
    while (x < edges[cell]) {
      cell--;
    }
    return cell;
  }

  private static void assertFit(long[] counts, double[] chances) {
    assertThat(new ChiSquareTest().chiSquareTest(chances, counts)).isGreaterThan(SIGNIFICANCE);
  }
}
